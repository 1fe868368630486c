import { flush } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

/** Where each shelf is half way, in Hz, read off the graphs in Wwise's Help. @inferred */
const SHELF_HERTZ = [100, 2500];

/** A first-order high shelf, whose gain is half way in dB at its frequency. */
class Shelf {
  readonly #warped: number;
  /** Its part of the whole filter's gain. */
  readonly #share: number;
  readonly #states: Float64Array;
  /** The gain of the highs and the low-pass coefficient: as a slice starts, then as it ends. */
  readonly #law = new Float64Array(4);

  constructor(turns: number, share: number, channels: number) {
    this.#warped = Math.tan(Math.PI * Math.min(turns, 0.49));
    this.#share = share;
    this.#states = new Float64Array(channels);
  }

  /** The next slice ends at the gain, and unless it `glides` starts there too. */
  aim({ value }: Smoother, glides: boolean): void {
    const law = this.#law;
    const gain = 10 ** ((value * this.#share) / 20);
    const pole = this.#warped * Math.sqrt(gain);
    law[2] = gain;
    law[3] = pole / (1 + pole);
    if (!glides) law.copyWithin(0, 2);
  }

  process(buffers: Float32Array[], from: number, to: number): void {
    const law = this.#law;
    const states = this.#states;
    const gainStep = (law[2] - law[0]) / (to - from);
    const rateStep = (law[3] - law[1]) / (to - from);
    for (let channel = 0; channel < states.length; channel++) {
      const samples = buffers[channel];
      let gain = law[0];
      let rate = law[1];
      let state = states[channel];
      for (let at = from; at < to; at++) {
        gain += gainStep;
        rate += rateStep;
        const change = (samples[at] - state) * rate;
        const low = state + change;
        state = low + change;
        samples[at] = low + gain * (samples[at] - low);
      }
      states[channel] = flush(state);
    }
    law.copyWithin(0, 2);
  }
}

/** Wwise's dual-shelf filter: two shelves that share one gain of the highs, as `emphasis` divides it. */
export class DualShelf {
  readonly #decibels: Smoother;
  readonly #shelves: Shelf[];

  constructor(sampleRate: number, channels: number, emphasis: number) {
    const shares = [(1 + emphasis) / 2, (1 - emphasis) / 2];
    this.#decibels = new Smoother(sampleRate);
    this.#shelves = SHELF_HERTZ.map(
      (hertz, index) => new Shelf(hertz / sampleRate, shares[index], channels),
    );
    this.set(0, false);
  }

  /** At 0 dB it passes sound unchanged, and need not run. */
  get isOn(): boolean {
    return this.#decibels.value !== 0 || this.#decibels.remaining > 0;
  }

  set(decibels: number, glides: boolean): void {
    if (glides) return this.#decibels.set(decibels);
    this.#decibels.jump(decibels);
    for (const shelf of this.#shelves) shelf.aim(this.#decibels, false);
  }

  process(buffers: Float32Array[], from: number, to: number): void {
    if (!this.isOn || to === from) return;
    const decibels = this.#decibels;
    const moves = decibels.remaining > 0;
    if (moves) decibels.next(to - from);
    for (const shelf of this.#shelves) {
      if (moves) shelf.aim(decibels, true);
      shelf.process(buffers, from, to);
    }
  }
}
