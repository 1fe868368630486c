/**
 * Every ordered place where a unit can join the signal. The order here is the signal's order,
 * whatever the order in which units attach.
 */

/** Between a voice's source and its fades. Each pulls from the one before. */
export const SOURCE_STAGES = ["seek", "clip", "dryEnd", "effects"] as const;

/** Between the fades of a voice and its connections. */
export const SAMPLE_STAGES = ["modulation", "headphones"] as const;

/** On a bus's sum, before Bus Volume. */
export const BUS_STAGES = ["gather", "downmix", "effects", "upmix", "meters"] as const;

/** On the finished mix. */
export const OUTPUT_STAGES = ["fader", "limiter", "analysers"] as const;

/** On the levels and panning of a voice or bus, whenever they are worked out again. */
export const LEVEL_STAGES = [
  "filters",
  "modulation",
  "settings",
  "obstacles",
  "sends",
  "levelling",
  "speakers",
  "position",
  "hdr",
  "emitterVolume",
  "monitor",
] as const;

const NONE: readonly never[] = [];

/** Work that runs in a fixed order of named places. Within one place, the first added runs first. */
export class Stages<Order extends readonly string[], Stage> {
  /** It is replaced and never changed, so a stage may add another while it runs. */
  list: readonly Stage[] = NONE;
  #ranks: readonly number[] = NONE;
  readonly #order: Order;

  constructor(order: Order) {
    this.#order = order;
  }

  add(place: Order[number], stage: Stage): void {
    const rank = this.#order.indexOf(place);
    const at = this.#ranks.findLastIndex((other) => other <= rank) + 1;
    this.list = [...this.list.slice(0, at), stage, ...this.list.slice(at)];
    this.#ranks = [...this.#ranks.slice(0, at), rank, ...this.#ranks.slice(at)];
  }

  remove(stage: Stage): void {
    this.#ranks = this.#ranks.filter((_, at) => this.list[at] !== stage);
    this.list = this.list.filter((other) => other !== stage);
  }
}
