import type { Engine, Playback } from "../../engine/index.ts";
import type { Fade } from "../actions/pauses.ts";
import { onceBegun } from "../actions/subtree.ts";
import { selected, type Selection } from "./selection.ts";

/** Stops what has no end of its own, now and whenever more of it starts. */
function stopEndless(playback: Playback, fade: Fade): void {
  if (playback.continuous) return playback.stop(fade.seconds, fade.shape);
  for (const child of Array.from(playback.children)) stopEndless(child, fade);
  onceBegun(playback, () => playback.continuous && playback.stop());
  const play = playback.play.bind(playback);
  playback.play = (node, prepare) => {
    const child = play(node, prepare);
    if (!child.ended) stopEndless(child, fade);
    return child;
  };
}

export function command(engine: Engine, selection: Selection, fade: Fade): void {
  for (const event of selected(engine, selection)) {
    // Events that post one another after a delay are a loop too.
    for (const task of event.record.endless ? event.tasks : []) {
      if (task.action && "event" in task.action) event.tasks.delete(task);
    }
    stopEndless(event, fade);
    event.settle();
  }
}
