import { nearest } from "../runtime-kernel/link/lookup/nearest.ts";
import { diagnostic, InputError, type Diagnostic, type WarningCode } from "./model/diagnostics.ts";
import { WARNINGS } from "./model/warning-codes.ts";

const MOST_EDITS = 4;

export const WARNING_LEVELS = ["off", "info", "warning", "error"] as const;
export type WarningLevel = (typeof WARNING_LEVELS)[number];

export interface LevelOptions {
  /** Makes every warning an error, but for those that `warnings` names. */
  strict?: boolean;
  /** The level of each warning, by its code. */
  warnings?: Partial<Record<WarningCode, WarningLevel>> &
    // A stored config may name a code that has since gone.
    Record<`WARN_${string}` | `INFO_${string}`, WarningLevel>;
}

/** Only notes, so that a strict config outlives the codes that it names. */
function unknownCodes(codes: string[]): Diagnostic[] {
  return codes
    .filter((code) => !(code in WARNINGS))
    .map((code) => {
      const guess = nearest(code, Object.keys(WARNINGS), MOST_EDITS);
      const remedy = guess ? `Did you mean ${guess}?` : "Remove it.";
      return diagnostic("INFO_UNKNOWN_CODE", `${code} is given a level, but is no code.`, {
        remedy,
      });
    });
}

/** Gives each diagnostic its chosen level, and throws those that have become errors. */
export function applyLevels(diagnostics: Diagnostic[], options: LevelOptions): Diagnostic[] {
  const levels: Record<string, WarningLevel | undefined> = options.warnings ?? {};
  const levelled = [...diagnostics, ...unknownCodes(Object.keys(levels))].flatMap(
    (each): Diagnostic[] => {
      const usual = options.strict && each.severity !== "info" ? "error" : each.severity;
      const severity = levels[each.code] ?? usual;
      return severity === "off" ? [] : [{ ...each, severity }];
    },
  );
  const errors = levelled.filter(({ severity }) => severity === "error");
  if (errors.length) throw new InputError(errors);
  return levelled;
}

/** For commands that only look at a title, and so go on past what would stop it being played. */
export function asWarnings(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.map((each) =>
    each.severity === "error" ? { ...each, severity: "warning" } : each,
  );
}
