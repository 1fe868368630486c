import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { ResumeSettings } from "../../link/actions/resume.ts";
import { pausesOf } from "./pauses.ts";
import { eventsInScope, reachedPlaybacks, reachedTasks } from "./reach.ts";

export function act(action: Live<ResumeSettings>, source: PlayingEvent): void {
  const { master } = action;
  const pauses = pausesOf(source.engine);
  const fade = { seconds: source.engine.draw(action.fade), shape: action.curve };
  for (const event of eventsInScope(action, source)) {
    for (const playback of reachedPlaybacks(action, event)) {
      pauses.resume(playback, master, fade);
    }
    for (const task of reachedTasks(action, event)) pauses.resumeTask(task, event, master);
  }
}
