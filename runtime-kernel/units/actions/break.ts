import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import { breakPlayback, cancelStarts } from "./breaking.ts";
import { eventsInScope, reachedPlaybacks, reachedTasks } from "./reach.ts";

export function act(action: Live<ReachSettings>, source: PlayingEvent): void {
  for (const event of eventsInScope(action, source)) {
    cancelStarts(event, reachedTasks(action, event));
    for (const playback of reachedPlaybacks(action, event)) breakPlayback(playback);
    event.settle();
  }
}
