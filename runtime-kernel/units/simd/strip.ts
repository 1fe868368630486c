import { HAS_FILTERS, type Connection, type Filter } from "../../engine/index.ts";
import { GAINS, HIGH_PASS, LOW_PASS, RAMP } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

const LOW_PASSES = 1;
const HIGH_PASSES = 2;

/** Which of a connection's filters are on, as a number from 0 to 3. They must have been prepared. */
export function filtersOf({ lowPassFilter, highPassFilter }: Connection): number {
  if (!HAS_FILTERS) return 0;
  return (lowPassFilter.value > 0 ? LOW_PASSES : 0) | (highPassFilter.value > 0 ? HIGH_PASSES : 0);
}

/** Has one channel of a connection in the loops' memory. From `load` to `save`, its states are there. */
export class Strip {
  readonly address: number;
  connection?: Connection = undefined;
  channel = 0;
  /** See `filtersOf`. */
  filters = 0;
  /** Which of the connection's aims it is following. */
  #aims = -1;
  readonly #space: Workspace;

  constructor(space: Workspace, address: number) {
    this.#space = space;
    this.address = address;
  }

  /** The connection's filters must have been prepared. */
  load(connection: Connection, channel: number): void {
    const { highPassFilter, lowPassFilter } = connection;
    this.connection = connection;
    this.channel = channel;
    this.filters = filtersOf(connection);
    if (this.filters & HIGH_PASSES) this.#loadFilter(HIGH_PASS, highPassFilter);
    if (this.filters & LOW_PASSES) this.#loadFilter(LOW_PASS, lowPassFilter);
    this.#aims = -1;
    for (let side = 0; side < 2; side++) {
      // A wide connection that has never been aimed lacks some gains.
      this.#space.numbers[this.#gainAt(side)] = connection.gains[2 * channel + side] || 0;
    }
  }

  /** For one slice, of a connection that keeps its own gains. */
  lendTo(connection: Connection, channel: number): void {
    this.load(connection, channel);
    this.aim();
    this.tune();
  }

  /** Sets off on the connection's ramp, as that now stands. */
  aim(): void {
    const { numbers, integers } = this.#space;
    const { targets, remaining, aims } = this.connection!;
    for (let side = 0; side < 2; side++) {
      numbers[this.#gainAt(side) + 2] = targets[2 * this.channel + side] || 0;
    }
    integers[(this.address + RAMP) >> 2] = Math.max(remaining, 0);
    this.#aims = aims;
  }

  /** Takes the filters' cutoffs. */
  tune(): void {
    const { numbers } = this.#space;
    const { highPassFilter, lowPassFilter } = this.connection!;
    if (this.filters & HIGH_PASSES) numbers[(this.address + HIGH_PASS) >> 2] = highPassFilter.slope;
    if (this.filters & LOW_PASSES) numbers[(this.address + LOW_PASS) >> 2] = lowPassFilter.slope;
  }

  /** Tells the connection how far its gains have got. */
  saveGains(): void {
    const { numbers, integers } = this.#space;
    const { connection } = this;
    if (!connection || this.#aims < 0) return;
    for (let side = 0; side < 2; side++) {
      connection.gains[2 * this.channel + side] = numbers[this.#gainAt(side)];
    }
    const isSameRamp = connection.aims === this.#aims && connection.remaining >= 0;
    if (isSameRamp) connection.remaining = integers[(this.address + RAMP) >> 2];
  }

  /** Gives the filters their states back, and lets the connection go. */
  save(): void {
    const { connection } = this;
    if (!connection) return;
    if (this.filters & HIGH_PASSES) this.#saveFilter(HIGH_PASS, connection.highPassFilter);
    if (this.filters & LOW_PASSES) this.#saveFilter(LOW_PASS, connection.lowPassFilter);
    this.connection = undefined;
  }

  #gainAt(side: number): number {
    return ((this.address + GAINS) >> 2) + side;
  }

  #loadFilter(place: number, { damping, states }: Filter): void {
    const { numbers } = this.#space;
    const at = (this.address + place) >> 2;
    numbers[at + 1] = damping;
    numbers[at + 2] = states[2 * this.channel];
    numbers[at + 3] = states[2 * this.channel + 1];
  }

  #saveFilter(place: number, { states }: Filter): void {
    const { numbers } = this.#space;
    const at = (this.address + place) >> 2;
    states[2 * this.channel] = numbers[at + 2];
    states[2 * this.channel + 1] = numbers[at + 3];
  }
}
