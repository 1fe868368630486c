import type { Live, Subject } from "../../engine/index.ts";
import type { RandomiserSettings } from "../../link/syncs/randomiser.ts";

function createDraws(): WeakMap<Subject, Map<object, number>> {
  return new WeakMap();
}

/** Each subject draws once, and keeps its offset for as long as it lives. */
export function modify(range: Live<RandomiserSettings>, value: number, subject: Subject): number {
  const { engine } = subject;
  const draws = engine.use(createDraws);
  if (!draws.has(subject)) draws.set(subject, new Map());
  const offsets = draws.get(subject)!;
  if (!offsets.has(range)) offsets.set(range, engine.draw([0, range.min, range.max]));
  return value + offsets.get(range)!;
}
