import type { PluginContext, SourcePlugin } from "../../engine/plugin.ts";
import type { SynthOneSettings } from "../../link/sources/synth-one.ts";
import { BLOCK, createBlock } from "../dsp/mix.ts";
import { Noise } from "../dsp/noise.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { lookUp, SINC_REACH, sincTable } from "../dsp/sinc.ts";
import { Smoother } from "../dsp/smoother.ts";
import { scale, SynthOscillator } from "../dsp/synth-oscillator.ts";

/** At FM amount 100, the first oscillator swings by this many times its own frequency. @inferred */
const FM_DEPTH = 2;
const COLORS = ["white", "pink", "red", "purple"];
const FREQUENCY_MODES = ["base", "midiNote"];
const OPERATIONS = ["add", "ring"];

function halfBandTaps(): Float64Array {
  const sinc = sincTable();
  return new Float64Array(4 * SINC_REACH).map(
    (_, tap) => lookUp(sinc, (tap + 1) / 2 - SINC_REACH) / 2,
  );
}

/** Ring modulation and FM make partials above Nyquist, which `oversampling` of 2 has room for. */
function createSynth(
  sampleRate: number,
  oversampling: 1 | 2,
  seed: number,
  initial: SynthOneSettings,
): SourcePlugin<SynthOneSettings> {
  const lowPass = oversampling > 1 ? halfBandTaps() : Float64Array.of(1);
  /** The low-pass filter's history, then the block. */
  const tone = new Float64Array(lowPass.length - 1 + 2 * BLOCK);
  const speeds = new Float64Array(2 * BLOCK);
  const amounts = new Float64Array(2 * BLOCK);
  const first = new SynthOscillator(sampleRate * oversampling);
  const second = new SynthOscillator(sampleRate * oversampling);
  const fmDepth = new Smoother(sampleRate * oversampling);
  const ring = new Smoother(sampleRate * oversampling);
  const noise = new Noise(sampleRate, seed);
  const noiseGain = new Smoother(sampleRate);
  const outputGain = new Smoother(sampleRate);
  let color = "white";

  function update(to: SynthOneSettings): void {
    const follows = choose(to.frequencyMode ?? 0, FREQUENCY_MODES) === "midiNote";
    const step = ((follows && to.noteFrequency) || clamp(to.baseFrequency, 20, 20000)) / sampleRate;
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

export function createSource(
  { sampleRate, random }: PluginContext,
  initial: SynthOneSettings,
): SourcePlugin<SynthOneSettings> {
  const seed = random();
  if (typeof initial.oversampling === "boolean") {
    return createSynth(sampleRate, initial.oversampling ? 2 : 1, seed, initial);
  }
  // Something drives the switch, so both kinds run, and it fades between them.
  const plain = createSynth(sampleRate, 1, seed, initial);
  const oversampled = createSynth(sampleRate, 2, seed, initial);
  const plainShare = new Smoother(sampleRate);
  const oversampledShare = new Smoother(sampleRate);
  const block = createBlock(1);

  function update(settings: SynthOneSettings): void {
    plain.update(settings);
    oversampled.update(settings);
    oversampledShare.set(isOn(settings.oversampling) ? 1 : 0);
    plainShare.set(1 - oversampledShare.target);
  }

  update(initial);
  return {
    channels: 1,
    update,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      plain.read(block, frames, speed);
      oversampled.read(buffers, frames, speed);
      plainShare.scale(block, frames);
      oversampledShare.scale(buffers, frames);
      for (let frame = 0; frame < frames; frame++) buffers[0][frame] += block[0][frame];
      return frames;
    },
  };
}
