import { isBus } from "./bus.ts";
import type { Outlet } from "./outlet.ts";
import type { Playback } from "./playback.ts";
import type { Voice } from "./voice.ts";

/** Wwise's usual volume threshold. */
export const INAUDIBLE_DECIBELS = -80;

/**
 * The gain of the fades over a playback. A rising fade counts as where it is going, so that nothing
 * is lost as it fades in.
 */
export function fadeGain(playback: Playback): number {
  let gain = 1;
  for (let at: Playback | undefined = playback; at; at = at.parent) {
    if (!at.fades) continue;
    for (const fade of at.fades) gain *= Math.max(fade.at(at.clock.now), fade.to);
  }
  return gain;
}

/** Whether what enters an outlet at `decibels` is heard by any way to the output. */
function isHeardThrough({ volume, connections, tap }: Outlet, decibels: number): boolean {
  const shared = decibels + volume + (tap ? 20 * Math.log10(tap.gain()) : 0);
  for (const { volume: own, destination } of connections) {
    if (!isBus(destination)) {
      if (shared + own >= INAUDIBLE_DECIBELS) return true;
      continue;
    }
    // A bus that nothing feeds does not follow changes by itself.
    destination.update();
    if (isHeardThrough(destination.outlet, shared + own)) return true;
  }
  return false;
}

/** Whether a voice would be heard if it had a slot, going by its levels and not its samples. */
export function isAudible(voice: Voice): boolean {
  if (voice.clock.isHalted) return false;
  try {
    voice.update();
  } catch {
    // It fails by itself when it is next rendered, and not in the midst of another's start.
    voice.stale = true;
    return false;
  }
  const gain = fadeGain(voice);
  return isHeardThrough(voice.outlet, gain === 1 ? 0 : 20 * Math.log10(gain));
}
