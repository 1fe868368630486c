import unit from "#unit/music/stingers";
import { idOf, type NameOrId, type Written } from "../names.ts";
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

export function musicStingers({
  list,
}: {
  list: readonly Written<Stinger, { trigger: NameOrId }>[];
}): MusicOption {
  const settings: StingersSettings = {
    list: list.map((stinger) => ({ ...stinger, trigger: idOf(stinger.trigger) })),
  };
  return { kind: "stingers", unit, ...settings };
}
