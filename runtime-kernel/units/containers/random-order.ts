import type { Engine } from "../../engine/index.ts";
import { drawWeighted } from "./weighted.ts";

export interface RandomRules {
  readonly weights?: readonly number[];
  readonly shuffle?: boolean;
  readonly avoidRepeats?: number;
}

/** Draws indexes by weight, avoiding the latest picks; a shuffle uses each before any again. */
export class RandomOrder {
  /** Oldest first. */
  readonly #recent: number[] = [];
  readonly #used = new Set<number>();

  next(engine: Engine, count: number, { weights, shuffle, avoidRepeats = 0 }: RandomRules): number {
    const recent = this.#recent;
    const used = this.#used;
    if (used.size >= count) used.clear();
    // A shuffle never repeats its latest pick, even across a refill.
    const avoided = Math.min(Math.max(avoidRepeats, shuffle ? 1 : 0), count - 1);
    recent.splice(0, recent.length - avoided);

    const eligible = [...Array(count).keys()].filter(
      (index) => !used.has(index) && !recent.includes(index),
    );
    const pick = drawWeighted(engine, eligible, (index) => weights?.[index] ?? 1);

    recent.push(pick);
    if (shuffle) used.add(pick);
    return pick;
  }
}
