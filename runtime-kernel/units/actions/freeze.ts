import { Voice } from "../../engine/index.ts";
import type { Controllable } from "./controllable.ts";
import type { Parking } from "./parking.ts";

const standStill = (frames: number): number => frames;

function silence(voice: Voice): () => void {
  const { silently } = voice;
  voice.silently = standStill;
  return () => {
    voice.silently = silently;
    voice.stale = true;
    for (const connection of voice.outlet.connections) connection.rest();
  };
}

/** Stops one playback's own time, and returns the function that starts it again. */
export function freeze(playback: Controllable, parking: Parking): () => void {
  const { engine, timers, tasks } = playback;
  // An event's delayed actions are paused one by one, as actions can match them one by one.
  const sets = playback.parent ? [tasks, timers] : [timers];
  const ownTime = engine.now - playback.lag;
  const sound = playback instanceof Voice ? silence(playback) : undefined;
  playback.frozen = true;
  for (const set of sets) parking.parkAll(set);
  // Whatever reads the lag meanwhile finds the same own time. A wait for media adds nothing to it.
  Object.defineProperty(playback, "lag", { get: () => engine.now - ownTime, set: () => {} });
  playback.pauseChanged?.();

  return () => {
    Object.defineProperty(playback, "lag", { value: engine.now - ownTime, writable: true });
    playback.frozen = false;
    for (const set of sets) parking.restoreAll(set);
    sound?.();
    playback.pauseChanged?.();
  };
}
