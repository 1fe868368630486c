import { lineage, type BusRecord } from "../../engine/index.ts";
import type { Controllable } from "../actions/controllable.ts";

/** The playback of a container that goes on starting children after it has begun. */
export interface Lasting extends Controllable {
  /** Whether it may yet start another child. */
  hasMore?(): boolean;
}

/** Lets a Stop or Pause of its sounds' bus reach the container itself, even while it is silent. */
export function joinBus(playback: Lasting, bus: BusRecord | undefined): void {
  playback.holders.push(...lineage(bus));
}
