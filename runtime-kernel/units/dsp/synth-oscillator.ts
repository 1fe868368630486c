import { BLOCK } from "./mix.ts";
import { choose, clamp, isOn, levelToGain } from "./numbers.ts";
import { Oscillator, WAVEFORMS } from "./oscillator.ts";
import { Smoother } from "./smoother.ts";

/** Applies a setting to a block as a gain, with no call for each sample while it is still. */
export function scale(samples: Float64Array, gain: Smoother, count: number): void {
  let i = 0;
  for (; i < count && gain.remaining > 0; i++) samples[i] *= gain.next();
  for (; i < count; i++) samples[i] *= gain.value;
}

/** One of Synth One's two oscillators, with its settings. */
export class SynthOscillator {
  /** The last block, before its level. */
  readonly samples = new Float64Array(2 * BLOCK);
  readonly level: Smoother;
  readonly #oscillator = new Oscillator(2 * BLOCK);
  readonly #step: Smoother;
  readonly #width: Smoother;
  /** The signed share of each waveform, so that a change of shape or polarity is a fade. */
  readonly #shares: Smoother[];

  constructor(rate: number) {
    this.level = new Smoother(rate);
    this.#step = new Smoother(rate);
    this.#width = new Smoother(rate);
    this.#shares = WAVEFORMS.map(() => new Smoother(rate));
  }

  /** `step` is the base frequency, in cycles an output frame. */
  set(
    step: number,
    wave: string,
    invert: boolean,
    cents: number,
    level: number,
    pwm: number,
  ): void {
    this.#step.set(step * 2 ** (clamp(cents, -3600, 3600) / 1200));
    this.#width.set(clamp(pwm, 0, 100) / 100);
    this.level.set(levelToGain(level, -96, 24));
    const chosen = choose(wave, WAVEFORMS);
    for (let shape = 0; shape < WAVEFORMS.length; shape++) {
      this.#shares[shape].set(WAVEFORMS[shape] === chosen ? (isOn(invert) ? -1 : 1) : 0);
    }
  }

  /** `speeds` multiply its frequency, sample by sample. */
  render(speeds: Float64Array, count: number, oversampling: number): void {
    const oscillator = this.#oscillator;
    oscillator.steps.set(speeds);
    scale(oscillator.steps, this.#step, count);
    scale(oscillator.widths.fill(1), this.#width, count);
    oscillator.advance(count, oversampling);
    this.samples.fill(0);
    for (let shape = 0; shape < WAVEFORMS.length; shape++) {
      const share = this.#shares[shape];
      if (share.peak() === 0) continue;
      const wave = oscillator.render(WAVEFORMS[shape]);
      scale(wave, share, count);
      for (let i = 0; i < count; i++) this.samples[i] += wave[i];
    }
  }
}
