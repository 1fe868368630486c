import type { Engine } from "../../engine/index.ts";
import { momentAt } from "./moment.ts";
import { musicOf } from "./music.ts";

/** Answers with the moment of the first of a playing event's music to have an active segment. */
export function command(engine: Engine, handler: string, event: number): void {
  for (const conductor of musicOf(engine).conductors) {
    const stamp =
      conductor.started && conductor.playback.event.id === event && conductor.active.stamp;
    if (stamp) return engine.notify([handler, momentAt(stamp, conductor.now)]);
  }
  engine.notify([handler]);
}
