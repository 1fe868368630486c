import unit from "#unit/music/state-delays";
import type { MusicOption, SyncPoint } from "./shapes.ts";

export interface StateDelaysSettings {
  /** By state group's ID: when a segment's ancestors, tracks and buses want it to change. */
  readonly groups: Readonly<Record<number, readonly SyncPoint[]>>;
}

export function stateDelays(settings: StateDelaysSettings): MusicOption {
  return { kind: "stateDelays", unit, ...settings };
}
