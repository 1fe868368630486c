import { createBands, type Band, type BandLimits } from "./band.ts";
import { Biquad, type BiquadSimd, type FilterType } from "./biquad.ts";
import { RMS_SECONDS } from "./dynamics.ts";
import { BLOCK, copySamples } from "./mix.ts";
import { choose, clamp, isOn } from "./numbers.ts";

/** The part of the spectrum that each kind of band changes, and so listens to. */
const LISTENS: Partial<Record<FilterType, FilterType>> = {
  lowShelf: "lowPass",
  peaking: "bandPass",
  highShelf: "highPass",
};
const MOST_RANGE = 30;
/** In dB. The filter is left as it is for a smaller change of gain. */
const LEAST_STEP = 0.01;

type Settings = Record<string, number>;

/** An equaliser band whose gain moves a dB for each dB that its part of a key is over a threshold. */
export class DynamicBand {
  readonly #limits: BandLimits;
  readonly #sampleRate: number;
  /** The names of its settings. */
  readonly #keys: Record<string, string>;
  readonly #gainKey: string;
  readonly #band: Band;
  readonly #detector: Biquad;
  readonly #heard = new Float32Array(BLOCK);
  /** What `#band` is given: its own settings, with the gain moved. */
  readonly #moved: Settings = {};
  readonly #law = { gain: 0, threshold: 0, range: 0, attack: 0, release: 0 };
  readonly #state = { power: 0, offset: 0, applied: 0 };

  constructor(
    { sampleRate, channels }: { sampleRate: number; channels: number },
    name: string,
    limits: BandLimits,
    initial: object,
    simd?: BiquadSimd,
  ) {
    const own = Object.keys(initial).filter((key) => key.startsWith(name));
    // The gain is smoothed here, so the filter has only to join up its steps.
    const quick = { ...limits, gain: limits.gain + MOST_RANGE, glideFrames: BLOCK };
    this.#keys = Object.fromEntries(own.map((key) => [key.slice(name.length), key]));
    this.#gainKey = `${name}Gain`;
    this.#limits = limits;
    this.#sampleRate = sampleRate;
    this.#band = createBands(sampleRate, channels, [name], quick, initial, simd);
    this.#detector = new Biquad(sampleRate, simd);
  }

  update(changed: object): void {
    const settings = changed as Settings;
    const keys = this.#keys;
    const law = this.#law;
    const read = (suffix: string, usual: number): number => settings[keys[suffix]] ?? usual;
    for (const suffix in keys) this.#moved[keys[suffix]] = settings[keys[suffix]];
    const { types, gain, minQ, maxQ } = this.#limits;
    const listens = isOn(read("On", 0)) ? LISTENS[choose(read("Type", 0), types)] : undefined;
    law.gain = clamp(read("Gain", 0), -gain, gain);
    law.threshold = clamp(read("Threshold", 0), -60, 24);
    law.range = listens ? clamp(read("Range", 0), -MOST_RANGE, MOST_RANGE) : 0;
    law.attack = clamp(read("Attack", 0.1), 0, 2);
    law.release = clamp(read("Release", 0.1), 0, 2);
    const q = clamp(read("Q", 1), minQ, maxQ);
    this.#detector.set(listens ?? "none", read("Frequency", 1000), 0, q);
    this.#apply();
  }

  process(key: Float32Array, buffers: Float32Array[], frames: number): void {
    const { threshold, range, attack, release } = this.#law;
    const state = this.#state;
    this.#listen(key, frames);
    const excess = Math.max(10 * Math.log10(state.power) - threshold, 0);
    const wanted = Math.sign(range) * Math.min(excess, Math.abs(range));
    const seconds = Math.abs(wanted) > Math.abs(state.offset) ? attack : release;
    // From 10% to 90% in that time, as the Compressor moves.
    const kept = seconds ? Math.exp((-2.2 * frames) / (seconds * this.#sampleRate)) : 0;
    state.offset = wanted + (state.offset - wanted) * kept;
    if (Math.abs(state.offset - wanted) < LEAST_STEP) state.offset = wanted;
    if (Math.abs(state.offset - state.applied) >= LEAST_STEP) this.#apply();
    this.#band.process(buffers, frames);
  }

  #listen(key: Float32Array, frames: number): void {
    const heard = this.#heard;
    const averaging = 1 - Math.exp(-1 / (RMS_SECONDS * this.#sampleRate));
    let { power } = this.#state;
    copySamples(key, heard, frames);
    this.#detector.process(heard, frames);
    // The offset keeps it from being zero or denormal.
    for (let i = 0; i < frames; i++) power += averaging * (heard[i] * heard[i] + 1e-20 - power);
    this.#state.power = power;
  }

  #apply(): void {
    const state = this.#state;
    state.applied = state.offset;
    this.#moved[this.#gainKey] = this.#law.gain + state.offset;
    this.#band.update(this.#moved);
  }
}
