import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { PauseSettings } from "../../link/actions/pause.ts";
import { pausesOf } from "./pauses.ts";
import { eventsInScope, reachedPlaybacks, reachedTasks } from "./reach.ts";

export function act(action: Live<PauseSettings>, source: PlayingEvent): void {
  const pauses = pausesOf(source.engine);
  const fade = { seconds: source.engine.draw(action.fade), shape: action.curve };
  for (const event of eventsInScope(action, source)) {
    for (const task of reachedTasks(action, event)) {
      if (!(action.sparesResumes && "resumes" in task.action!)) pauses.pauseTask(task);
    }
    for (const playback of reachedPlaybacks(action, event)) {
      pauses.pause(playback, fade);
    }
  }
}
