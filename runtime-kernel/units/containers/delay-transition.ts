import type { Playback } from "../../engine/index.ts";
import type { Playlist } from "./playlist.ts";

/** Goes on through a Stop's fade, which would otherwise be cut short where the child ends. */
function outlastFade(playlist: Playlist): void {
  const { playback } = playlist;
  const interrupt = playback.interrupt.bind(playback);
  const settle = playback.settle.bind(playback);
  let interrupting = false;

  playback.settle = (): void => {
    if (!interrupting) settle();
  };
  playback.interrupt = (): void => {
    const pending = [...playback.tasks];
    const children = playback.children.size;
    interrupting = true;
    interrupt();
    interrupting = false;
    // A child that had not yet sounded has ended, and nothing may take its place.
    if (playback.children.size < children) return playlist.finish();
    for (const task of pending) playback.tasks.add(task);
    playback.settle();
  };
}

/** Starts each child when the last has ended, and the duration has passed. */
export function conduct(playlist: Playlist): void {
  const { playback } = playlist;
  const childEnded = playback.childEnded.bind(playback);
  playback.childEnded = (child: Playback): void => {
    childEnded(child);
    if (!playlist.next) return;
    const gap = playlist.duration();
    playlist.schedule(gap, () => playlist.advance(undefined, gap > 0 || child.reason !== "failed"));
  };
  outlastFade(playlist);
  playlist.advance();
}
