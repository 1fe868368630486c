import type { Diagnostic, DiagnosticCode } from "./diagnostics.ts";
import type { Id } from "./values.ts";

/** What the readers say of a recording or a response that is absent or unusable. */
const LACKS: ReadonlySet<DiagnosticCode> = new Set<DiagnosticCode>([
  "WARN_MEDIA_CODEC",
  "WARN_MEDIA_MALFORMED",
  "WARN_MEDIA_PREFETCH_ONLY",
  "WARN_MEDIA_TRUNCATED",
  "WARN_MISSING_MEDIA",
  "WARN_MISSING_ORIGINAL",
  "WARN_NO_IMPULSE",
]);

/** Drops what was said of media, or of a reverb's response, that an override has made good. */
export function withoutSupplied(
  diagnostics: Diagnostic[],
  isSupplied: (object: { kind: string; id: Id }) => boolean,
): Diagnostic[] {
  return diagnostics.filter(
    ({ code, object }) => !(LACKS.has(code) && object && isSupplied(object)),
  );
}
