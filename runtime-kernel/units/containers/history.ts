import type { Engine, Playback } from "../../engine/index.ts";

/** By emitter or engine, then by container ID. An emitter's entries go when it does. */
const createHistories = (): WeakMap<object, Map<number, unknown>> => new WeakMap();

export function historiesOf(engine: Engine, owner: object): Map<number, unknown> {
  const histories = engine.use(createHistories);
  if (!histories.has(owner)) histories.set(owner, new Map());
  return histories.get(owner)!;
}

/** What a step container remembers between plays, for one emitter or for all. */
export function history<History>(
  { engine, emitter }: Playback,
  container: { id: number; historyId?: number; perEmitter?: boolean },
  create: () => History,
): History {
  const id = container.historyId ?? container.id;
  const histories = historiesOf(engine, container.perEmitter ? emitter : engine);
  if (!histories.has(id)) histories.set(id, create());
  return histories.get(id) as History;
}
