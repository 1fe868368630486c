import type { Loss } from "../lower/code/head.ts";
import type { Program } from "../lower/program/program.ts";
import type { Support } from "../lower/program/support.ts";
import type { Diagnostic } from "../model/diagnostics.ts";
import type { Override } from "../model/title.ts";
import { causesOf, type Cause } from "./causes.ts";
import { sharedListsOf } from "./shared-lists.ts";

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
  /** The worst that those cost: a sound or an action, or only an effect, a curve or a setting. */
  loses?: Loss;
  /** The optional parts of the kernel that ship with it. */
  units: string[];
  /** An upper bound in seconds, or null when it is endless. */
  duration: number | null;
  /** Its emitter's position changes how it sounds. */
  is3d: boolean;
  /** The largest max distance of its attenuations; null if it has none. */
  radius: number | null;
  /** Nothing of it is heard beyond the radius. */
  silentBeyondRadius: boolean;
  /** The files of `media/` that it can play. */
  media: string[];
  /** The names of the events that can stop some of it. */
  stoppedBy: string[];
  /** It was authored for MIDI notes, which `postMidi` sends. Absent otherwise. */
  instrument?: true;
  /** The JSON library that added or replaced it, on top of the other inputs. */
  override?: string;
  /** Where those two go on in long lists that other events share: indexes into `sharedLists`. */
  continuedIn?: { media: number[]; stoppedBy: number[] };
}

/** The content of `report.json`. */
export interface Report {
  formatVersion: 1;
  languages: string[];
  events: EventReport[];
  sharedLists: (readonly string[])[];
  /** What JSON libraries added or replaced. Absent if nothing. */
  overrides?: Override[];
  /** The diagnostics in groups, the worst first. */
  causes: Cause[];
  diagnostics: Omit<Diagnostic, "events">[];
}

/** The events of each cause are in `causes`, so a diagnostic's own would only swell the file. */
function asStored(diagnostic: Diagnostic): Omit<Diagnostic, "events"> {
  const { events: _, ...stored } = diagnostic;
  return stored;
}

export function reportOf(
  { events, languages, overrides, losses }: Program,
  exportNames: ReadonlyMap<Program["events"][number], string>,
  diagnostics: Diagnostic[],
): Report {
  const { lists, split } = sharedListsOf(events);
  const overriders = new Map(
    overrides.flatMap(({ kind, id, file }) => (kind === "event" ? [[id, file] as const] : [])),
  );
  return {
    formatVersion: 1,
    languages,
    events: events.map((event) => {
      const { declaration: _, id, name, instrument, ...facts } = event;
      const [media, stoppedBy] = [split(event.media), split(event.stoppedBy)];
      return {
        id,
        name,
        export: exportNames.get(event)!,
        ...facts,
        media: media.own,
        stoppedBy: stoppedBy.own,
        ...(instrument && { instrument }),
        ...(overriders.has(id) && { override: overriders.get(id) }),
        ...(media.shared.length + stoppedBy.shared.length > 0 && {
          continuedIn: { media: media.shared, stoppedBy: stoppedBy.shared },
        }),
      };
    }),
    sharedLists: lists,
    ...(overrides.length > 0 && { overrides }),
    causes: causesOf(diagnostics, losses),
    diagnostics: diagnostics.map(asStored),
  };
}
