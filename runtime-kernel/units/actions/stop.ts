import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import { eventsInScope, reachedPlaybacks, reachedTasks } from "./reach.ts";

export function act(action: Live<ReachSettings>, source: PlayingEvent): void {
  const seconds = source.engine.draw(action.fade);
  for (const event of eventsInScope(action, source)) {
    for (const task of reachedTasks(action, event)) {
      event.tasks.delete(task);
      event.reason = "stopped";
    }
    for (const playback of reachedPlaybacks(action, event)) playback.stop(seconds, action.curve);
    event.settle();
  }
}
