import type { Emitter, Playback } from "../../engine/index.ts";

const createPlaces = (): WeakMap<Emitter, Map<number, number>> => new WeakMap();

/** Where containers left off on an emitter, by ID. Unlike a history, Reset Playlist leaves it. */
export function placesOf({ engine, emitter }: Playback): Map<number, number> {
  const places = engine.use(createPlaces);
  if (!places.has(emitter)) places.set(emitter, new Map());
  return places.get(emitter)!;
}
