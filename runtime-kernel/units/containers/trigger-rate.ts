import type { Playback } from "../../engine/index.ts";
import type { Playlist } from "./playlist.ts";

/** Wwise's least trigger rate. It keeps an endless container from flooding the voices. */
const MIN_INTERVAL_SECONDS = 0.021;

export function conduct(playlist: Playlist): void {
  const { playback, container } = playlist;
  const { duration, modifiers } = container.transition;
  // A rate that is 0 for good is left to stall, and be reported.
  const floored = playlist.endless && (duration || modifiers);
  const least = floored ? playback.engine.frames(MIN_INTERVAL_SECONDS) : 0;

  // The interval counts from the end of the child's initial delay, or from a stop within it.
  function prepare(child: Playback): void {
    let counting = false;
    function count(): void {
      if (counting || playback.stopping) return;
      counting = true;
      playlist.schedule(Math.max(playlist.duration(), least), () => playlist.advance(prepare));
    }
    child.observe({ beginning: count });
    child.cleanUps.push(count);
  }

  playback.setPlayer({ unseekable: true });
  playlist.advance(prepare);
}
