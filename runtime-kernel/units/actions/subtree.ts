import type { Playback } from "../../engine/index.ts";

/** A playback and everything under it, parents first. */
export function subtree(root: Playback): Playback[] {
  const playbacks = [root];
  for (const playback of playbacks) playbacks.push(...playback.children);
  return playbacks;
}

/** If a playback is still in its initial delay, does the work once that has passed. */
export function onceBegun(playback: Playback, work: () => void): void {
  if (playback.pending) playback.observe({ begun: (begun) => begun === playback && work() });
}
