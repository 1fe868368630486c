/** A warning or error at run time. Its code starts with `WARN_` or `ERR_`. */
export interface AudioDiagnostic {
  readonly code: string;
  readonly message: string;
  /** The name of the event that it concerns. */
  readonly event?: string;
}

/** The default `onDiagnostic`: writes each distinct one to the console once. */
export function consoleReporter(): (diagnostic: AudioDiagnostic) => void {
  const seen = new Set<string>();
  return ({ code, message, event }) => {
    const line = `Bankroll ${code}${event ? ` in ${event}` : ""}: ${message}`;
    if (!seen.has(line)) console.warn(line);
    seen.add(line);
  };
}
