import { Biquad, type BiquadSimd, type FilterType } from "./biquad.ts";
import { choose, clamp } from "./numbers.ts";
import type { BandLimits } from "./band.ts";

/** A filter on every channel, set by `<name>Type`, `<name>Frequency`, `<name>Gain` and `<name>Q`. */
export class NamedFilter {
  readonly #filters: Biquad[];
  /** Joined once, since `update` must not allocate. */
  readonly #keys: string[];
  readonly #limits: BandLimits;

  constructor(
    sampleRate: number,
    channels: number,
    name: string,
    limits: BandLimits,
    simd?: BiquadSimd,
  ) {
    this.#filters = Array.from({ length: channels }, () => new Biquad(sampleRate, simd));
    this.#keys = ["Type", "Frequency", "Gain", "Q"].map((suffix) => name + suffix);
    this.#limits = limits;
  }

  update(settings: object, on: boolean): void {
    const values = settings as Record<string, number | undefined>;
    const keys = this.#keys;
    const { types, gain, minQ, maxQ } = this.#limits;
    const type = on ? choose<FilterType>(values[keys[0]] ?? "none", types) : "none";
    for (const filter of this.#filters) {
      filter.set(
        type,
        values[keys[1]] ?? 1000,
        clamp(values[keys[2]] ?? 0, -gain, gain),
        clamp(values[keys[3]] ?? 1, minQ, maxQ),
      );
    }
  }

  process(channels: Float32Array[], frames: number): void {
    for (let channel = 0; channel < channels.length; channel++) {
      this.#filters[channel].process(channels[channel], frames);
    }
  }

  tail(): number {
    return this.#filters[0].tail();
  }
}
