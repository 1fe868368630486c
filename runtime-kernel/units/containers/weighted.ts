import type { Engine } from "../../engine/index.ts";

/** One of the items, each with a chance of its weight over the sum of them. */
export function drawWeighted<Item>(
  engine: Engine,
  items: readonly Item[],
  weightOf: (item: Item) => number,
): Item {
  let point = engine.random() * items.reduce((total, item) => total + weightOf(item), 0);
  return items.find((item) => (point -= weightOf(item)) < 0) ?? items[0];
}
