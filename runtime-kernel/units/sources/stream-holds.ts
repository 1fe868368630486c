import type { Engine, MediaRecord, Playback, Voice } from "../../engine/index.ts";
import { createStreamChunks } from "./stream-chunks.ts";

/** By playback, how many of the voices to come under it will start with each chunk. */
const createHolds = (): WeakMap<Playback, Map<MediaRecord, number>> => new WeakMap();

function holdsOf(engine: Engine, above: Playback): Map<MediaRecord, number> {
  const all = engine.use(createHolds);
  if (!all.has(above)) {
    const holds = new Map<MediaRecord, number>();
    all.set(above, holds);
    above.cleanUps.push(() => {
      for (const chunk of holds.keys()) engine.use(createStreamChunks).leave(chunk);
    });
  }
  return all.get(above)!;
}

/** Keeps a chunk until a voice under `above` starts with it, or `above` ends. */
export function hold(chunk: MediaRecord, above: Playback): void {
  if (above.ended) return;
  const holds = holdsOf(above.engine, above);
  if (!holds.has(chunk)) above.engine.use(createStreamChunks).use(chunk);
  holds.set(chunk, (holds.get(chunk) ?? 0) + 1);
}

/**
 * Ends the hold that was made for a voice. That is the outermost: a container holds its second
 * child before it starts its first, which was held from further up.
 */
export function takeUp(chunk: MediaRecord, { engine, parent }: Voice): void {
  let holds: Map<MediaRecord, number> | undefined;
  for (let above = parent; above; above = above.parent) {
    const candidate = engine.use(createHolds).get(above);
    if (candidate?.has(chunk)) holds = candidate;
  }
  if (!holds) return;
  const count = holds.get(chunk)! - 1;
  if (count) holds.set(chunk, count);
  else {
    holds.delete(chunk);
    engine.use(createStreamChunks).leave(chunk);
  }
}
