import type { PluginContext, SourcePlugin } from "../../engine/plugin.ts";
import type { SynthOneSettings } from "../../link/sources/synth-one.ts";
import { Crossfade } from "../dsp/crossfade.ts";
import { DelayLine } from "../dsp/delay-line.ts";
import { Noise } from "../dsp/noise.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { fraction, waveAt, WAVEFORMS } from "../dsp/oscillator.ts";
import { lookUp, SINC_REACH, sincTable } from "../dsp/sinc.ts";
import { Smoother } from "../dsp/smoother.ts";

/** At FM amount 100, the first oscillator swings by this many times its own frequency. */
const FM_DEPTH = 2;
const COLORS = ["white", "pink", "red", "purple"];
const OPERATIONS = ["add", "ring"];

class Oscillator {
  readonly level: Smoother;
  readonly #step: Smoother;
  readonly #width: Smoother;
  readonly #polarity: Smoother;
  readonly #shape: Crossfade<number>;
  readonly #oversampling: number;
  #phase = 0;

  constructor(sampleRate: number, oversampling: number, wave: string) {
    const rate = sampleRate * oversampling;
    this.level = new Smoother(rate);
    this.#step = new Smoother(rate);
    this.#width = new Smoother(rate);
    this.#polarity = new Smoother(rate);
    this.#shape = new Crossfade(rate, WAVEFORMS.indexOf(choose(wave, WAVEFORMS)));
    this.#oversampling = oversampling;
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
    this.#shape.wanted = WAVEFORMS.indexOf(choose(wave, WAVEFORMS));
    this.#polarity.set(isOn(invert) ? -1 : 1);
    this.#width.set(clamp(pwm, 0, 100) / 100);
    this.level.set(levelToGain(level, -96, 24));
  }

  /** At full level. A negative `speed` runs the wave backwards. */
  next(speed: number): number {
    const step = this.#step.next() * speed;
    const size = Math.abs(step);
    const width = this.#width.next();
    const share = this.#shape.next();
    let sample = waveAt(this.#shape.to, this.#phase, size, width);
    if (share > 0) sample += (waveAt(this.#shape.from, this.#phase, size, width) - sample) * share;
    this.#phase = fraction(this.#phase + step / this.#oversampling);
    return sample * this.#polarity.next();
  }
}

export function createSource(
  context: PluginContext,
  initial: SynthOneSettings,
): SourcePlugin<SynthOneSettings> {
  const { sampleRate } = context;
  // Ring modulation and FM make partials above Nyquist, which a doubled rate has room for.
  const oversampling = isOn(initial.oversampling) ? 2 : 1;
  const sinc = sincTable();
  const lowPass = new Float64Array(4 * SINC_REACH).map(
    (_, tap) => lookUp(sinc, tap / 2 - SINC_REACH) / 2,
  );
  const recent = new DelayLine(lowPass.length);
  const first = new Oscillator(sampleRate, oversampling, initial.osc1Waveform);
  const second = new Oscillator(sampleRate, oversampling, initial.osc2Waveform);
  const fmDepth = new Smoother(sampleRate * oversampling);
  const ring = new Smoother(sampleRate * oversampling);
  const noise = new Noise(sampleRate, context.random());
  const noiseGain = new Smoother(sampleRate);
  const outputGain = new Smoother(sampleRate);
  let color = 0;

  function update(to: SynthOneSettings): void {
    const step = clamp(to.baseFrequency, 20, 20000) / sampleRate;
    first.set(step, to.osc1Waveform, to.osc1Invert, to.osc1Transpose, to.osc1Level, to.osc1Pwm);
    second.set(step, to.osc2Waveform, to.osc2Invert, to.osc2Transpose, to.osc2Level, to.osc2Pwm);
    fmDepth.set((FM_DEPTH * clamp(to.fmAmount, 0, 100)) / 100);
    ring.set(OPERATIONS.indexOf(choose(to.operation, OPERATIONS)));
    color = COLORS.indexOf(choose(to.noiseColor, COLORS));
    noiseGain.set(levelToGain(to.noiseLevel, -96, 24));
    outputGain.set(levelToGain(to.outputLevel, -96, 24));
  }

  function nextTone(speed: number): number {
    const modulator = second.next(speed);
    const one = first.next(speed * (1 + fmDepth.next() * modulator)) * first.level.next();
    const two = modulator * second.level.next();
    return one + two + (one * two - one - two) * ring.next();
  }

  function nextOversampledTone(speed: number): number {
    recent.write(nextTone(speed));
    recent.write(nextTone(speed));
    let sum = 0;
    for (let tap = 0; tap < lowPass.length; tap++) sum += lowPass[tap] * recent.read(tap + 2);
    return sum;
  }

  update(initial);
  return {
    channels: 1,
    update,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      for (let frame = 0; frame < frames; frame++) {
        let sample = oversampling > 1 ? nextOversampledTone(speed) : nextTone(speed);
        if (noiseGain.peak() > 0) sample += noise.next(color, speed) * noiseGain.next();
        buffers[0][frame] = sample * outputGain.next();
      }
      return frames;
    },
  };
}
