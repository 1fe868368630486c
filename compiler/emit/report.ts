import type { Program } from "../lower/program.ts";
import type { Support } from "../lower/support.ts";
import type { Diagnostic } from "../model/diagnostics.ts";

export interface EventReport {
  id: number;
  name: string;
  /** Its name in `Events`. */
  export: string;
  banks: string[];
  /** How much of what was authored is performed. */
  support: Support;
  /** The codes of the diagnostics that lower its support. */
  reasons: string[];
  /** The optional parts of the kernel that ship with it. */
  units: string[];
  /** An upper bound in seconds, or null when it is endless. */
  duration: number | null;
}

/** The content of `report.json`. */
export interface Report {
  formatVersion: 1;
  languages: string[];
  events: EventReport[];
  diagnostics: Diagnostic[];
}

export function reportOf(
  { events, languages }: Program,
  exportNames: ReadonlyMap<Program["events"][number], string>,
  diagnostics: Diagnostic[],
): Report {
  return {
    formatVersion: 1,
    languages,
    events: events.map((event) => {
      const { declaration: _, id, name, ...facts } = event;
      return { id, name, export: exportNames.get(event)!, ...facts };
    }),
    diagnostics,
  };
}
