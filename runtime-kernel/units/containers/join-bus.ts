import { lineage, type BusRecord, type Playback } from "../../engine/index.ts";

/** Lets a Stop or Pause of its sounds' bus reach a container itself, even while it is silent. */
export function joinBus(playback: Playback, bus: BusRecord | undefined): void {
  playback.holders.push(...lineage(bus));
}
