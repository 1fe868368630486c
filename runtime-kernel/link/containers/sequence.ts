import unit from "#unit/containers/sequence";
import type { Node } from "../records.ts";
import type { PlaylistSettings } from "./random.ts";

export interface SequenceSettings extends PlaylistSettings {
  readonly reversesAtEnd?: boolean;
  /** Plays nothing once it has played its last child. */
  readonly playsOnce?: boolean;
}

export function sequenceContainer(settings: SequenceSettings): Node {
  return { kind: "node", unit, ...settings };
}
