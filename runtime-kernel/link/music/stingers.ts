import unit from "#unit/music/stingers";
import type { Lazy, Node } from "../records.ts";
import type { MusicOption, Timing } from "./shapes.ts";

export interface Stinger extends Timing {
  readonly trigger: number;
  /** With none, it hides an ancestor's stinger. */
  readonly segment?: Lazy<Node>;
  /** Seconds from its entry cue. */
  readonly dontRepeatFor?: number;
  readonly allowsNextSegment?: boolean;
}

export interface StingersSettings {
  /** A node's own, and then those that it inherits. */
  readonly list: readonly Stinger[];
}

export function musicStingers(settings: StingersSettings): MusicOption {
  return { kind: "stingers", unit, ...settings };
}
