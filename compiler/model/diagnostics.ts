import { ERRORS } from "./error-codes.ts";
import { WARNINGS } from "./warning-codes.ts";

export type ErrorCode = keyof typeof ERRORS;
export type WarningCode = keyof typeof WARNINGS;
export type DiagnosticCode = ErrorCode | WarningCode;

export interface Diagnostic {
  severity: "error" | "warning" | "info";
  code: DiagnosticCode;
  /** Whole in itself: names the file or object and the fault, and then gives the remedy. */
  message: string;
  /** What to do. Absent where there is nothing to do, or the message states the rule to follow. */
  remedy?: string;
  /** What a warning has in common with others that one remedy would mend. */
  cause?: string;
  file?: string;
  bank?: string;
  object?: { kind: string; id: number };
  /** The events that it touches, in order of name. The message ends with the first of them. */
  events?: string[];
}

/** What a case knows beyond its code. */
export type Particulars = Partial<Omit<Diagnostic, "code" | "message">>;

const KINDS: Record<DiagnosticCode, Particulars> = { ...ERRORS, ...WARNINGS };

/** `fault` is one or more sentences, which leave the remedy out. */
export function diagnostic(
  code: DiagnosticCode,
  fault: string,
  particulars: Particulars = {},
): Diagnostic {
  const severity = code in ERRORS ? "error" : code.startsWith("INFO") ? "info" : "warning";
  const given = Object.entries(particulars).filter(([, value]) => value !== undefined);
  const details: Particulars = { ...KINDS[code], ...Object.fromEntries(given) };
  const message = details.remedy ? `${fault} ${details.remedy}` : fault;
  return { severity, code, message, ...details };
}

/** A diagnostic's message without its remedy, to be told again under another code or name. */
export function faultIn({ message, remedy }: Diagnostic): string {
  return remedy ? message.replace(` ${remedy}`, "") : message;
}

/** How many of its events a message names. */
const EVENTS_NAMED = 8;

function eventsSentence(events: string[]): string {
  const more = events.length > EVENTS_NAMED ? ` and ${events.length - EVENTS_NAMED} more` : "";
  return ` Events: ${events.slice(0, EVENTS_NAMED).join(", ")}${more}.`;
}

export function withEvents(given: Diagnostic, names: string[]): Diagnostic {
  const events = names.toSorted();
  return { ...given, message: given.message + eventsSentence(events), events };
}

export function withoutEvents({ events, ...rest }: Diagnostic): Diagnostic {
  return events
    ? { ...rest, message: rest.message.slice(0, -eventsSentence(events).length) }
    : rest;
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

export function inputError(
  code: ErrorCode,
  file: string,
  fault: string,
  remedy?: string,
): InputError {
  return new InputError([diagnostic(code, `${file}: ${fault}`, { file, remedy })]);
}
