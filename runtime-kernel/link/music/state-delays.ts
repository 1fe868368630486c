import unit from "#unit/music/state-delays";
import { byId, type ByName } from "../names.ts";
import type { MusicOption, SyncPoint } from "./shapes.ts";

export interface StateDelaysSettings {
  /** By state group's ID: when a segment's ancestors, tracks and buses want it to change. */
  readonly groups: Readonly<Record<number, readonly SyncPoint[]>>;
}

export function stateDelays({ groups }: { groups: ByName<readonly SyncPoint[]> }): MusicOption {
  const settings: StateDelaysSettings = { groups: byId(groups) };
  return { kind: "stateDelays", unit, ...settings };
}
