import type { PluginContext } from "../../engine/plugin.ts";
import type { CompressorBand } from "../../link/effects/mastering-suite.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_EXCESS } from "../dsp/follower.ts";
import { clamp, flush, isOn } from "../dsp/numbers.ts";

/** A band's power is averaged over this long, as in the Compressor. @inferred */
const BAND_WINDOW_SECONDS = 0.023;
/** The gain is worked out once in this many frames, and ramps between. */
const STEP_FRAMES = 32;

export interface Link {
  /** The share of the deepest cut that every channel takes. */
  strength: number;
  /** For each channel, the one that is always cut as it is: itself, if no other. */
  partners: readonly number[];
}

/** Compresses every channel of one band by its RMS. Levels are in nepers. */
export class BandCompressor {
  readonly #link: Link;
  readonly #threshold: number;
  readonly #knee: number;
  readonly #slope: number;
  readonly #makeUp: number;
  readonly #attack: number;
  readonly #release: number;
  readonly #averaging: number;
  readonly #powers: Float64Array;
  readonly #cuts: Float64Array;
  readonly #gains: Float64Array;
  readonly #ramps: Float64Array;
  #stepLeft = STEP_FRAMES;

  constructor({ sampleRate, channels }: PluginContext, band: Partial<CompressorBand>, link: Link) {
    const { Threshold = 0, Ratio = 1, Attack = 0, Release = 0, Gain = 0, Knee = 0 } = band;
    this.#link = link;
    this.#threshold = clamp(Threshold, -60, 0) * NEPERS_PER_DECIBEL;
    this.#knee = clamp(Knee, 0, 20) * NEPERS_PER_DECIBEL;
    this.#slope = isOn(band.On) ? 1 - 1 / clamp(Ratio, 1, 30) : 0;
    this.#makeUp = isOn(band.On) ? clamp(Gain, -18, 18) * NEPERS_PER_DECIBEL : 0;
    this.#attack = followRate(clamp(Attack, 0.01, 0.5), sampleRate / STEP_FRAMES);
    this.#release = followRate(clamp(Release, 0.01, 5), sampleRate / STEP_FRAMES);
    this.#averaging = 1 - Math.exp(-1 / (BAND_WINDOW_SECONDS * sampleRate));
    this.#powers = new Float64Array(channels);
    this.#cuts = new Float64Array(channels);
    this.#ramps = new Float64Array(channels);
    this.#gains = new Float64Array(channels).fill(Math.exp(this.#makeUp));
  }

  /** Adds the compressed band to `sums`. */
  add(band: Float32Array[], sums: Float32Array[], frames: number): void {
    const averaging = this.#averaging;
    for (let start = 0; start < frames;) {
      const end = Math.min(frames, start + this.#stepLeft);
      for (let channel = 0; channel < sums.length; channel++) {
        const samples = band[channel];
        const sum = sums[channel];
        const ramp = this.#ramps[channel];
        let power = this.#powers[channel];
        let gain = this.#gains[channel];
        for (let i = start; i < end; i++) {
          const sample = samples[i];
          power += averaging * (sample * sample - power);
          gain += ramp;
          sum[i] += sample * gain;
        }
        this.#powers[channel] = power;
        this.#gains[channel] = gain;
      }
      this.#stepLeft -= end - start;
      if (this.#stepLeft === 0) this.#aim();
      start = end;
    }
  }

  #aim(): void {
    const cuts = this.#cuts;
    const knee = this.#knee;
    let deepest = 0;
    for (let channel = 0; channel < cuts.length; channel++) {
      this.#powers[channel] = flush(this.#powers[channel]);
      const intoKnee = Math.log(this.#powers[channel]) / 2 - this.#threshold + knee / 2;
      let excess = 0;
      if (intoKnee >= knee) excess = intoKnee - knee / 2;
      else if (intoKnee > 0) excess = (intoKnee * intoKnee) / (2 * knee);
      const change = excess * this.#slope - cuts[channel];
      const cut = cuts[channel] + change * (change > 0 ? this.#attack : this.#release);
      cuts[channel] = cut > NO_EXCESS ? cut : 0;
      deepest = Math.max(deepest, cuts[channel]);
    }
    const { strength, partners } = this.#link;
    for (let channel = 0; channel < cuts.length; channel++) {
      const cut = Math.max(cuts[channel], cuts[partners[channel]], strength * deepest);
      this.#ramps[channel] = (Math.exp(this.#makeUp - cut) - this.#gains[channel]) / STEP_FRAMES;
    }
    this.#stepLeft = STEP_FRAMES;
  }
}
