import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.ts";

const QUIET_MILLISECONDS = 1000;
const TERMINAL_INTERVAL = 100;
const LOG_INTERVAL = 5000;
const WARNINGS_SHOWN = 25;

/** One line in which control characters, which a terminal would obey, are spelt out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Every error, and the first warnings of each code: a large title can have thousands. */
export function abridged(diagnostics: Diagnostic[]): Diagnostic[] {
  const counts = new Map<string, number>();
  const shown = diagnostics.filter(({ severity, code }) => {
    if (severity === "error") return true;
    return counts.set(code, (counts.get(code) ?? 0) + 1).get(code)! <= WARNINGS_SHOWN;
  });
  const rest = [...counts].filter(([, count]) => count > WARNINGS_SHOWN);
  return shown.concat(
    rest.map(([code, count]) => ({
      severity: shown.find((first) => first.code === code)!.severity,
      code: code as DiagnosticCode,
      message: `${count - WARNINGS_SHOWN} more are not shown. A compile lists them all in report.json.`,
    })),
  );
}

export function printDiagnostics(diagnostics: Diagnostic[]): void {
  for (const { severity, code, message } of abridged(diagnostics)) {
    process.stderr.write(`${severity} ${code}: ${printable(message)}\n`);
  }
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
