import type { Diagnostic } from "../model/diagnostics.ts";

/** What is printed of a diagnostic, be it the compiler's or the kernel's. */
export interface Line extends Pick<Diagnostic, "severity" | "message"> {
  code: string;
}

const QUIET_MILLISECONDS = 1000;
const TERMINAL_INTERVAL = 100;
const LOG_INTERVAL = 5000;

/** One line in which control characters, which a terminal would obey, are spelt out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function lineText({ severity, code, message }: Line): string {
  return `${severity} ${code}: ${printable(message)}`;
}

export function printDiagnostics(lines: Line[]): void {
  for (const line of lines) process.stderr.write(`${lineText(line)}\n`);
}

/** Says nothing of short work. A terminal gets one line that updates; a log gets a few lines. */
export function progress(label: string): (done: number, total: number) => void {
  const { stderr } = process;
  let due = Date.now() + QUIET_MILLISECONDS;
  let shown = false;
  return (done, total) => {
    const finished = done >= total;
    if (finished ? !shown : Date.now() < due) return;
    shown = !finished;
    due = Date.now() + (stderr.isTTY ? TERMINAL_INTERVAL : LOG_INTERVAL);
    const line = `${printable(label)} ${done}/${total}`;
    stderr.write(stderr.isTTY ? `\r\u001b[K${line}${finished ? "\n" : ""}` : `${line}\n`);
  };
}
