import type { Engine } from "../../engine/index.ts";
import { RandomOrder } from "../containers/random-order.ts";
import type { ItemRecord } from "./records.ts";

/** What a group remembers between visits, within one play of its playlist. */
interface Place {
  step: number;
  readonly order: RandomOrder;
}

export function contains(item: ItemRecord, id: number): boolean {
  return item.id === id || !!item.items?.some((child) => contains(child, id));
}

/** The leaves of a playlist in the order that they play, from the item `start` or after it. */
export function walk(
  engine: Engine,
  root: ItemRecord,
  start?: number,
  after = false,
): Iterator<ItemRecord> {
  const places = new Map<ItemRecord, Place>();

  function* visit(item: ItemRecord, target?: number): Generator<ItemRecord> {
    const { items, loops = 1, random, step } = item;
    if (after && item.id === target) return;
    const rounds = loops ? Math.max(Math.round(engine.draw(loops)), 1) : Infinity;
    if (!items) {
      for (let round = 0; round < rounds; round++) yield item;
      return;
    }
    if (!places.has(item)) places.set(item, { step: 0, order: new RandomOrder() });
    const place = places.get(item)!;
    let left = step ? rounds : rounds * items.length;
    if (!step) place.step = 0;

    const forced = target === undefined ? -1 : items.findIndex((child) => contains(child, target));
    if (forced >= 0) {
      place.step = forced + 1;
      left -= step || random ? 1 : place.step;
      yield* visit(items[forced], target);
    }
    for (; left > 0; left--) {
      const index = random ? place.order.next(engine, items.length, item) : place.step++;
      yield* visit(items[index % items.length]);
    }
  }
  return visit(root, start);
}
