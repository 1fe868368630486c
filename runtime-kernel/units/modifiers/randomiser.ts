import { Playback, type Holder, type Live, type Subject } from "../../engine/index.ts";
import type { RandomiserSettings } from "../../link/syncs/randomiser.ts";

function createDraws(): WeakMap<Subject, Map<object, number>> {
  return new WeakMap();
}

/** The play of the randomised node, or of the played node if the randomised one is above it. */
function playOf({ id }: Holder, subject: Subject): Subject {
  let play = subject;
  for (let at = subject instanceof Playback ? subject.parent : undefined; at; at = at.parent) {
    if (at.holders.some((holder) => holder.kind === "node" && holder.id === id)) play = at;
  }
  return play;
}

function offsetOf(range: Live<RandomiserSettings>, subject: Subject, holder: Holder): number {
  const { engine } = subject;
  const draws = engine.use(createDraws);
  if (!draws.has(subject)) draws.set(subject, new Map());
  const offsets = draws.get(subject)!;
  if (!offsets.has(range)) {
    const play = playOf(holder, subject);
    offsets.set(
      range,
      play === subject ? engine.draw([0, range.min, range.max]) : offsetOf(range, play, holder),
    );
  }
  return offsets.get(range)!;
}

/** Each play of a node draws once, and all that sounds under it shares that offset. */
export function modify(
  range: Live<RandomiserSettings>,
  value: number,
  subject: Subject,
  holder: Holder,
): number {
  return value + offsetOf(range, subject, holder);
}
