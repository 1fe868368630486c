import type { Diagnostic } from "../../model/diagnostics.ts";

const MOST_LISTED = 20;

export function listed(names: string[]): string {
  const rest = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function warning(
  code: `WARN_${string}`,
  message: string,
  place: Pick<Diagnostic, "file" | "bank" | "object"> = {},
): Diagnostic {
  return { severity: "warning", code, message, ...place };
}
