import type { Playback } from "../../engine/index.ts";
import type { Playlist } from "./playlist.ts";

/** Arranges the next child, for when the duration has passed. */
export function followOn(playlist: Playlist, ended: Playback): void {
  if (!playlist.next) return;
  const gap = playlist.duration();
  playlist.schedule(gap, () => playlist.advance(undefined, gap > 0 || ended.reason !== "failed"));
}

/** Goes on through a Stop's fade, which would otherwise be cut short where the child ends. */
export function outlastFade(playlist: Playlist): void {
  const { children } = playlist.playback;
  const count = children.size;
  for (const child of children) child.interrupt();
  // A child that had not yet sounded has ended, and nothing may take its place.
  if (children.size < count) playlist.finish();
}

/** Starts each child when the last has ended, and the duration has passed. */
export function conduct(playlist: Playlist): void {
  playlist.playback.setPlayer({
    childEnded: (child) => followOn(playlist, child),
    interrupt: () => outlastFade(playlist),
  });
  playlist.advance();
}
