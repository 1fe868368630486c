import type { AudioDiagnostic } from "../link/diagnostics.ts";

export type { AudioDiagnostic };

export function codedError(code: string, message: string): Error & AudioDiagnostic {
  return Object.assign(new Error(message), { code });
}
