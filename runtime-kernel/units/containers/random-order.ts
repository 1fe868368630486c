import type { Engine } from "../../engine/index.ts";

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
    const weightOf = (index: number): number => weights?.[index] ?? 1;
    let point = engine.random() * eligible.reduce((total, index) => total + weightOf(index), 0);
    const pick = eligible.find((index) => (point -= weightOf(index)) < 0) ?? eligible[0];

    recent.push(pick);
    if (shuffle) used.add(pick);
    return pick;
  }
}
