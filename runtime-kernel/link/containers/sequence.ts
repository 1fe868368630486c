import unit from "#unit/containers/sequence";
import type { Node } from "../records.ts";
import type { PlaylistSettings } from "./random.ts";

export interface SequenceSettings extends PlaylistSettings {
  readonly reversesAtEnd?: boolean;
}

export function sequenceContainer(settings: SequenceSettings): Node {
  return { kind: "node", unit, ...settings };
}
