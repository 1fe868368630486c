export type DiagnosticCode = `ERR_${string}` | `WARN_${string}` | `INFO_${string}`;

export interface Diagnostic {
  severity: "error" | "warning" | "info";
  code: DiagnosticCode;
  /** Whole in itself: names the file or object, the cause and, where there is one, the remedy. */
  message: string;
  file?: string;
  bank?: string;
  object?: { kind: string; id: number };
}

/** Input that cannot be used at all. Commands print its diagnostics and exit with status 1. */
export class InputError extends Error {
  override name = "InputError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join("\n"));
    this.diagnostics = diagnostics;
  }
}

export function inputError(code: `ERR_${string}`, file: string, cause: string): InputError {
  return new InputError([{ severity: "error", code, message: `${file}: ${cause}`, file }]);
}
