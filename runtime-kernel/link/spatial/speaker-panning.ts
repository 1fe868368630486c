import unit from "#unit/spatial/speaker-panning";
import type { Feature, Modifier } from "../records.ts";

export interface SpeakerPanningSettings {
  /** The node or bus that it was authored on. */
  readonly id: number;
  /** From -100 at the left to 100 at the right. */
  readonly panX?: number;
  /** Moves one channel's content into the other, where balance-fade turns it down. */
  readonly steering?: boolean;
  readonly modifiers?: readonly Modifier[];
}

export function speakerPanning(settings: SpeakerPanningSettings): Feature {
  return { kind: "speakerPanning", unit, ...settings };
}
