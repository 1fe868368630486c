import type { Outline } from "../inspect/outline.ts";
import type { Loss } from "../lower/code/head.ts";

/** Something that the title's generated code exports. */
export interface Named {
  id: number;
  name: string;
  /** Its name in its namespace. */
  export: string;
}

export interface EventEntry extends Named {
  namespace: "Events" | "Dialogues";
  banks: string[];
  support: "full" | "partial" | "none";
  /** The worst that it loses. Absent when it plays in full. */
  loses?: Loss;
  /** Of its losses, such as "Media files are missing". */
  causes: string[];
  /** It was authored for MIDI notes. */
  instrument?: true;
  /** An upper bound in seconds; null when endless, and absent for a dialogue event. */
  duration?: number | null;
  /** Of the media files that it can play. */
  bytes?: number;
}

/** The diagnostics that one remedy would mend. */
export interface Problem {
  cause: string;
  loses?: Loss;
  /** What is lost, in words. */
  cost?: string;
  remedy?: string;
  codes: string[];
  /** Each case. */
  faults: string[];
}

/** What the page fetches once an event is chosen. */
export interface EventDetails {
  tree: Outline;
  /** Its own, the worst first. */
  problems: Problem[];
  /** The controls that can change it: "parameter:ID", "state:ID", "switch:ID", "trigger:ID". */
  controls: string[];
  /** Those of them that reach it only through a bus, as a master volume does. */
  busControls: string[];
  is3d: boolean;
  usesGameSends: boolean;
  isLocalised: boolean;
  radius: number | null;
  /** Full angles in degrees. */
  cone?: { inner: number; outer: number };
}

export interface ParameterEntry extends Named {
  defaultValue: number;
  min: number;
  max: number;
  /** Where the range comes from. */
  range: "project" | "curves" | "assumed";
  /** What the engine measures for it, in place of the game. */
  builtIn?: string;
}

export interface GroupEntry extends Named {
  kind: "state" | "switch";
  values: Named[];
  /** The name of the parameter that drives it. */
  drivenBy?: string;
}

export interface BusEntry extends Named {
  depth: number;
  isAux: boolean;
  volume: number;
  effects: string[];
  /** The names of buses. */
  sends: string[];
  ducks: string[];
}

/** All that the page knows of a title, besides its code. */
export interface Catalogue {
  name: string;
  /** Changes whenever anything in the site does. */
  version: string;
  /** The generated code as one module, named by its content. */
  code: string;
  /** The files that hold `EventDetails` by export name. An event's is at its ID modulo their number. */
  details: string[];
  /** Sorted by name. */
  events: EventEntry[];
  parameters: ParameterEntry[];
  groups: GroupEntry[];
  triggers: Named[];
  /** Each comes before those under it. */
  buses: BusEntry[];
  languages: string[];
  /** By `descriptionKey`. */
  names: Record<string, string>;
  /** What the compiler said of the whole title. */
  problems: Problem[];
  /** A server is following the banks. */
  live: boolean;
}

/** What the server pushes to the page: the catalogue's version, and why the banks cannot be read. */
export interface Status {
  version: string;
  errors: string[];
}

export function detailsKey(event: Pick<EventEntry, "namespace" | "export">): string {
  return `${event.namespace}.${event.export}`;
}
