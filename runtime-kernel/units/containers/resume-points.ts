import type { Emitter, Playback } from "../../engine/index.ts";

const createResumePoints = (): WeakMap<Emitter, Map<number, number>> => new WeakMap();

/** Where containers left off on an emitter, by ID. Unlike a history, Reset Playlist leaves it. */
export function resumePointsOf({ engine, emitter }: Playback): Map<number, number> {
  const points = engine.use(createResumePoints);
  if (!points.has(emitter)) points.set(emitter, new Map());
  return points.get(emitter)!;
}
