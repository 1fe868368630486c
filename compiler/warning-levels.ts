import { InputError, type Diagnostic } from "./model/diagnostics.ts";

export const WARNING_LEVELS = ["off", "info", "warning", "error"] as const;
export type WarningLevel = (typeof WARNING_LEVELS)[number];

export interface LevelOptions {
  /** Makes every warning an error, but for those that `warnings` names. */
  strict?: boolean;
  /** The level of each warning, by its code. */
  warnings?: Record<`WARN_${string}` | `INFO_${string}`, WarningLevel>;
}

/** Gives each diagnostic its chosen level, and throws those that have become errors. */
export function applyLevels(diagnostics: Diagnostic[], options: LevelOptions): Diagnostic[] {
  const levels: Record<string, WarningLevel | undefined> = options.warnings ?? {};
  const levelled = diagnostics.flatMap((diagnostic): Diagnostic[] => {
    const usual = options.strict && diagnostic.severity !== "info" ? "error" : diagnostic.severity;
    const severity = levels[diagnostic.code] ?? usual;
    return severity === "off" ? [] : [{ ...diagnostic, severity }];
  });
  const errors = levelled.filter(({ severity }) => severity === "error");
  if (errors.length) throw new InputError(errors);
  return levelled;
}

/** For commands that only look at a title, and so go on past what would stop it being played. */
export function asWarnings(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) =>
    diagnostic.severity === "error" ? { ...diagnostic, severity: "warning" } : diagnostic,
  );
}
