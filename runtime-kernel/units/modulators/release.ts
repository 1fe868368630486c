import type { Playback } from "../../engine/index.ts";

const createReleases = (): WeakMap<Playback, (() => void)[]> => new WeakMap();

export function onReleaseEnvelopes(playback: Playback, release: () => void): void {
  const releases = playback.engine.use(createReleases);
  releases.set(playback, [...(releases.get(playback) ?? []), release]);
}

/** Moves the envelopes that a playback reads to their release. */
export function releaseEnvelopes(playback: Playback): void {
  for (const release of playback.engine.use(createReleases).get(playback) ?? []) release();
}
