import type { Bus, BusRecord, Engine, Listener, Voice } from "../../engine/index.ts";
import type { Spot } from "../spatial/spot.ts";

/** An aux bus that being somewhere sends to. */
export interface Reverb {
  readonly bus: BusRecord;
  instanceFor(listener: Listener): Bus;
}

/** The reverbs that one spot sends to, and its linear gain into each. */
export class Feeds {
  readonly reverbs: Reverb[] = [];
  readonly levels: number[] = [];
  /** The lists keep their room, so only this many entries are in use. */
  count = 0;

  indexOf(reverb: Reverb): number {
    for (let index = 0; index < this.count; index++)
      if (this.reverbs[index] === reverb) return index;
    return -1;
  }

  levelOf(reverb: Reverb): number {
    const index = this.indexOf(reverb);
    return index < 0 ? 0 : this.levels[index];
  }

  /** A reverb that is fed in two ways takes the higher level. */
  raise(reverb: Reverb, level: number): void {
    if (!(level > this.levelOf(reverb))) return;
    let index = this.indexOf(reverb);
    if (index < 0) this.reverbs[(index = this.count++)] = reverb;
    this.levels[index] = level;
  }
}

/** Zones, or rooms. The spot has been measured. */
export interface Feeder {
  feed(spot: Spot, feeds: Feeds): void;
}

/** All that gives sends by position. */
export class Surroundings {
  readonly feeders: Feeder[] = [];
  /** Returns whether the subject's levels will be worked out again in its own turn. */
  postpone?: (subject: Voice | Bus) => boolean;
  readonly #feeds = new Feeds();

  /** The result is overwritten by the next call. */
  feedsAt(spot: Spot): Feeds {
    this.#feeds.count = 0;
    for (const feeder of this.feeders) feeder.feed(spot, this.#feeds);
    return this.#feeds;
  }
}

function createSurroundings(): Surroundings {
  return new Surroundings();
}

export function surroundingsOf(engine: Engine): Surroundings {
  return engine.use(createSurroundings);
}
