import { PlayingEvent, type Engine, type Values } from "../../engine/index.ts";

/** By playing event, the values that it will start with if its post is still to come. */
export function createFirstValues(engine: Engine): Map<number, Values> {
  const waiting = new Map<number, Values>();
  engine.observe({
    created(event) {
      if (!(event instanceof PlayingEvent)) return;
      for (const [key, value] of waiting.get(event.id) ?? []) event.values.set(key, value);
    },
  });
  return waiting;
}

/** Runs ahead of the set that it copies, which discards it. A value of null resets. */
export function command(engine: Engine, id: number, key: string, value: number | null): void {
  const waiting = engine.use(createFirstValues);
  const values: Values = waiting.get(id) ?? new Map();
  if (value === null) values.delete(key);
  else values.set(key, value);
  waiting.set(id, values);
}
