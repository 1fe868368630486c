import type { Filter } from "../../engine/index.ts";
import { BAND, BANK_NUMBERS, DAMPING, LANES, LOW, SLOPE } from "./layout.ts";

/** The high-pass or the low-pass filters of the lanes, which are on loan from their connections. */
export class FilterBank {
  readonly #numbers: Float32Array;
  readonly #address: number;
  readonly #loop: (bank: number, frames: number) => void;
  readonly #filters: (Filter | undefined)[] = Array(LANES).fill(undefined);
  readonly #channels = new Int32Array(LANES);
  #used = false;

  constructor(memory: ArrayBuffer, address: number, loop: (bank: number, frames: number) => void) {
    this.#numbers = new Float32Array(memory, address, BANK_NUMBERS);
    this.#address = address;
    this.#loop = loop;
  }

  borrow(lane: number, filter: Filter, channel: number): void {
    const numbers = this.#numbers;
    numbers[SLOPE + lane] = filter.slope;
    numbers[DAMPING + lane] = filter.damping;
    numbers[BAND + lane] = filter.states[2 * channel];
    numbers[LOW + lane] = filter.states[2 * channel + 1];
    this.#filters[lane] = filter;
    this.#channels[lane] = channel;
    this.#used = true;
  }

  /** Filters the lanes' rows, and gives each filter its state back. */
  run(frames: number): void {
    if (!this.#used) return;
    const numbers = this.#numbers;
    this.#loop(this.#address, frames);
    for (let lane = 0; lane < LANES; lane++) {
      const filter = this.#filters[lane];
      if (filter) {
        const at = 2 * this.#channels[lane];
        filter.states[at] = numbers[BAND + lane];
        filter.states[at + 1] = numbers[LOW + lane];
      }
      this.#filters[lane] = undefined;
      numbers[SLOPE + lane] = numbers[BAND + lane] = numbers[LOW + lane] = 0;
    }
    this.#used = false;
  }
}
