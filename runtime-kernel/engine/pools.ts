import { Crowding } from "./crowding.ts";
import type { Engine } from "./engine.ts";
import { fromRest } from "./linking.ts";
import type { Voice } from "./voice.ts";

const late = fromRest({ createCrowding: (engine: Engine) => new Crowding(engine) });

/**
 * The slots of the voices that are processed: the backstop behind authored limits. One-shots and
 * continuous voices have a pool each.
 */
export class Pools {
  /** Oldest first. */
  readonly oneShots = new Set<Voice>();
  readonly continuous = new Set<Voice>();
  /** The project's maximum, over both pools. */
  total = Infinity;
  /** They found no room before the code that makes room had come, and play on until it has. */
  readonly unplaced = new Set<Voice>();
  readonly #engine: Engine;
  #crowding?: Crowding;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get crowding(): Crowding | undefined {
    return (this.#crowding ??= late.createCrowding?.(this.#engine));
  }

  poolOf({ continuous }: Voice): Set<Voice> {
    return continuous ? this.continuous : this.oneShots;
  }

  sizeOf({ continuous }: Voice): number {
    const { oneShotVoices = 192, continuousVoices = 64 } = this.#engine.options;
    return continuous ? continuousVoices : oneShotVoices;
  }

  isWaiting(voice: Voice): boolean {
    return !!this.#crowding?.isWaiting(voice);
  }

  /** Gives a new voice a slot, has it wait for one, or refuses it. */
  admit(voice: Voice): void {
    const pool = this.poolOf(voice);
    const taken = this.oneShots.size + this.continuous.size;
    if (this.crowding) this.crowding.admit(voice);
    else if (pool.size < this.sizeOf(voice) && taken < this.total) pool.add(voice);
    else if (this.unplaced.add(voice).size === 1) this.#engine.notify(["code"]);
  }

  /** For a voice that has ended, or gone virtual. */
  release(voice: Voice): void {
    this.unplaced.delete(voice);
    if (!this.poolOf(voice).delete(voice)) this.#crowding?.stopWaiting(voice);
  }

  /** Call it before each block. */
  review(): void {
    this.crowding?.review();
  }
}
