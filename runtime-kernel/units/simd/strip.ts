import type { Connection, Filter } from "../../engine/index.ts";
import { GAINS, HIGH_PASS, LOW_PASS, RAMP } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

/** Has one channel of a connection in the loops' memory. From `load` to `save`, its filters' states are there. */
export class Strip {
  readonly address: number;
  connection?: Connection = undefined;
  channel = 0;
  highPasses = false;
  lowPasses = false;
  /** Which of the sums it was last added to. */
  sum = 0;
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
    this.highPasses = highPassFilter.value > 0;
    this.lowPasses = lowPassFilter.value > 0;
    this.#loadFilter(HIGH_PASS, highPassFilter, this.highPasses);
    this.#loadFilter(LOW_PASS, lowPassFilter, this.lowPasses);
  }

  /** Takes the connection's cutoffs and gains for the next `frames`. */
  follow(frames: number): void {
    const { numbers, integers } = this.#space;
    const { highPassFilter, lowPassFilter, gains, targets, remaining } = this.connection!;
    const at = this.address >> 2;
    if (this.highPasses) numbers[at + HIGH_PASS / 4] = highPassFilter.slope;
    if (this.lowPasses) numbers[at + LOW_PASS / 4] = lowPassFilter.slope;
    for (let side = 0; side < 2; side++) {
      const entry = 2 * this.channel + side;
      const step = remaining > 0 ? (targets[entry] - gains[entry]) / remaining : 0;
      // A connection that has never been aimed has no gains.
      numbers[at + GAINS / 4 + side] = gains[entry] || 0;
      numbers[at + GAINS / 4 + 2 + side] = step || 0;
    }
    integers[at + RAMP / 4] = Math.min(Math.max(remaining, 0), frames);
  }

  save(): void {
    const { connection } = this;
    if (!connection) return;
    if (this.highPasses) this.#saveFilter(HIGH_PASS, connection.highPassFilter);
    if (this.lowPasses) this.#saveFilter(LOW_PASS, connection.lowPassFilter);
    this.connection = undefined;
  }

  #loadFilter(place: number, { damping, states }: Filter, isOn: boolean): void {
    const { numbers } = this.#space;
    const at = (this.address + place) >> 2;
    numbers[at] = 0;
    numbers[at + 1] = damping;
    numbers[at + 2] = isOn ? states[2 * this.channel] : 0;
    numbers[at + 3] = isOn ? states[2 * this.channel + 1] : 0;
  }

  #saveFilter(place: number, { states }: Filter): void {
    const { numbers } = this.#space;
    const at = (this.address + place) >> 2;
    states[2 * this.channel] = numbers[at + 2];
    states[2 * this.channel + 1] = numbers[at + 3];
  }
}
