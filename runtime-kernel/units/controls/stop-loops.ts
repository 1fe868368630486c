import type { Engine, Playback } from "../../engine/index.ts";
import type { Fade } from "../actions/pauses.ts";
import { selected, type Selection } from "./selection.ts";

/** Stops what has no end of its own. */
function stopEndless(playback: Playback, fade: Fade): void {
  if (playback.continuous) return playback.stop(fade.seconds, fade.shape);
  for (const child of Array.from(playback.children)) stopEndless(child, fade);
}

export function command(engine: Engine, selection: Selection, fade: Fade): void {
  for (const event of selected(engine, selection)) {
    // Events that post one another after a delay are a loop too.
    for (const task of event.record.endless ? event.tasks : []) {
      if (task.action && "event" in task.action) event.tasks.delete(task);
    }
    stopEndless(event, fade);
    event.observe({
      begun(playback) {
        if (playback.continuous && !playback.parent!.continuous) stopEndless(playback, fade);
      },
    });
    event.settle();
  }
}
