import type { Playback } from "../../engine/index.ts";
import type { Conductor } from "./conductor.ts";

/** Gives a playback a gain that is a function of music time, so it follows speed and pauses. */
export function addEnvelope(
  conductor: Conductor,
  playback: Playback,
  gainAt: (time: number) => number,
): void {
  playback.addFade({
    at: (frame) => gainAt(conductor.timeAt(frame + playback.clock.lag)),
    to: 1,
  });
}
