import type { PluginContext, SourcePlugin } from "../../engine/plugin.ts";
import type { SynthOneSettings } from "../../link/sources/synth-one.ts";
import { BLOCK } from "../dsp/mix.ts";
import { Noise } from "../dsp/noise.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Oscillator, WAVEFORMS } from "../dsp/oscillator.ts";
import { lookUp, SINC_REACH, sincTable } from "../dsp/sinc.ts";
import { Smoother } from "../dsp/smoother.ts";

/** At FM amount 100, the first oscillator swings by this many times its own frequency. */
const FM_DEPTH = 2;
const COLORS = ["white", "pink", "red", "purple"];
const OPERATIONS = ["add", "ring"];

/** Applies a setting to a block as a gain, with no call for each sample while it is still. */
function scale(samples: Float64Array, gain: Smoother, count: number): void {
  let i = 0;
  for (; i < count && gain.remaining > 0; i++) samples[i] *= gain.next();
  for (; i < count; i++) samples[i] *= gain.value;
}

/** One of the two oscillators, with its settings. */
class Part {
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

function halfBandTaps(): Float64Array {
  const sinc = sincTable();
  return new Float64Array(4 * SINC_REACH).map(
    (_, tap) => lookUp(sinc, (tap + 1) / 2 - SINC_REACH) / 2,
  );
}

export function createSource(
  context: PluginContext,
  initial: SynthOneSettings,
): SourcePlugin<SynthOneSettings> {
  const { sampleRate } = context;
  // Ring modulation and FM make partials above Nyquist, which a doubled rate has room for.
  const oversampling = isOn(initial.oversampling) ? 2 : 1;
  const lowPass = oversampling > 1 ? halfBandTaps() : Float64Array.of(1);
  /** The low-pass filter's history, then the block. */
  const tone = new Float64Array(lowPass.length - 1 + 2 * BLOCK);
  const speeds = new Float64Array(2 * BLOCK);
  const amounts = new Float64Array(2 * BLOCK);
  const first = new Part(sampleRate * oversampling);
  const second = new Part(sampleRate * oversampling);
  const fmDepth = new Smoother(sampleRate * oversampling);
  const ring = new Smoother(sampleRate * oversampling);
  const noise = new Noise(sampleRate, context.random());
  const noiseGain = new Smoother(sampleRate);
  const outputGain = new Smoother(sampleRate);
  let color = "white";

  function update(to: SynthOneSettings): void {
    const step = clamp(to.baseFrequency, 20, 20000) / sampleRate;
    first.set(step, to.osc1Waveform, to.osc1Invert, to.osc1Transpose, to.osc1Level, to.osc1Pwm);
    second.set(step, to.osc2Waveform, to.osc2Invert, to.osc2Transpose, to.osc2Level, to.osc2Pwm);
    fmDepth.set((FM_DEPTH * clamp(to.fmAmount, 0, 100)) / 100);
    ring.set(OPERATIONS.indexOf(choose(to.operation, OPERATIONS)));
    color = choose(to.noiseColor, COLORS);
    noiseGain.set(levelToGain(to.noiseLevel, -96, 24));
    outputGain.set(levelToGain(to.outputLevel, -96, 24));
  }

  function renderTone(count: number, speed: number): void {
    second.render(speeds.fill(speed), count, oversampling);
    scale(amounts.fill(1), fmDepth, count);
    for (let i = 0; i < count; i++) speeds[i] *= 1 + amounts[i] * second.samples[i];
    first.render(speeds, count, oversampling);
    scale(first.samples, first.level, count);
    scale(second.samples, second.level, count);
    scale(amounts.fill(1), ring, count);
    for (let i = 0; i < count; i++) {
      const one = first.samples[i];
      const two = second.samples[i];
      tone[lowPass.length - 1 + i] = one + two + (one * two - one - two) * amounts[i];
    }
  }

  update(initial);
  return {
    channels: 1,
    update,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      renderTone(frames * oversampling, speed);
      const hiss = noise.render(color, noiseGain.peak() > 0 ? frames : 0, speed);
      scale(hiss, noiseGain, frames);
      for (let frame = 0; frame < frames; frame++) {
        let sum = hiss[frame];
        for (let tap = 0; tap < lowPass.length; tap++)
          sum += lowPass[tap] * tone[frame * oversampling + tap];
        buffers[0][frame] = sum;
      }
      outputGain.scale(buffers, frames);
      tone.copyWithin(0, frames * oversampling);
      return frames;
    },
  };
}
