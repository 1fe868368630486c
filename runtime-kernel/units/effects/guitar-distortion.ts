import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type {
  DistortionType,
  GuitarDistortionSettings,
} from "../../link/effects/guitar-distortion.ts";
import { type BandLimits, createBands } from "../dsp/band.ts";
import { FILTER_TYPES } from "../dsp/biquad.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { Crossfade } from "../dsp/crossfade.ts";
import { DelayLine } from "../dsp/delay-line.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { OVERSAMPLING, OVERSAMPLING_LATENCY, Oversampler } from "../dsp/oversampler.ts";
import { addShaped, rectify } from "../dsp/shaper.ts";
import { Smoother } from "../dsp/smoother.ts";

const TYPES: DistortionType[] = ["none", "overdrive", "heavy", "fuzz", "clip"];
/** The gain into the shaper at full drive. It rises evenly in dB from none. */
const FULL_DRIVE_DECIBELS = 40;
/** Where Fuzz limits the negative half, at no tone and at full tone. */
const FUZZ_FLOOR_LEAST = 0.08;
const FUZZ_FLOOR_MOST = 0.5;

export function createEffect(
  { sampleRate, channels }: PluginContext,
  initial: GuitarDistortionSettings,
): Effect<GuitarDistortionSettings> {
  const limits: BandLimits = { types: FILTER_TYPES.slice(1), gain: 48, minQ: 0.1, maxQ: 20 };
  const pre = createBands(sampleRate, channels, ["pre1", "pre2", "pre3"], limits, initial);
  const post = createBands(sampleRate, channels, ["post1", "post2", "post3"], limits, initial);
  const wet = Array.from({ length: channels }, () => new Float32Array(128));
  const oversamplers = wet.map(() => new Oversampler());
  // The dry signal waits for the wet one, or mixing them would make a comb filter.
  const dryLines = wet.map(() => new DelayLine(OVERSAMPLING_LATENCY));
  const inputs = wet.map(() => new Float64Array(1 + OVERSAMPLING));
  const shaped = new Float64Array(OVERSAMPLING);
  const shaping = { drive: 1, fuzzFloor: FUZZ_FLOOR_MOST };
  const type = new Crossfade(sampleRate, choose(initial.type, TYPES));
  const drive = new BlockSmoother(sampleRate);
  const fuzzFloor = new BlockSmoother(sampleRate);
  const rectification = new BlockSmoother(sampleRate);
  const mix = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);

  function update(settings: GuitarDistortionSettings): void {
    pre.update(settings);
    post.update(settings);
    type.wanted = choose(settings.type, TYPES);
    drive.set(levelToGain((settings.drive / 100) * FULL_DRIVE_DECIBELS, 0, FULL_DRIVE_DECIBELS));
    const tone = clamp(settings.tone, 0, 100) / 100;
    fuzzFloor.set(FUZZ_FLOOR_LEAST + tone * (FUZZ_FLOOR_MOST - FUZZ_FLOOR_LEAST));
    rectification.set(clamp(settings.rectification, 0, 100) / 50);
    mix.set(clamp(settings.wetDryMix, 0, 100) / 100);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function distort(frames: number): void {
    const drives = drive.block(frames);
    const floors = fuzzFloor.block(frames);
    const amounts = rectification.block(frames);
    for (let i = 0; i < frames; i++) {
      const old = type.next();
      shaping.drive = drives[i];
      shaping.fuzzFloor = floors[i];
      for (let channel = 0; channel < channels; channel++) {
        const { block } = oversamplers[channel];
        const input = inputs[channel];
        const start = i * OVERSAMPLING;
        input[0] = input[OVERSAMPLING];
        for (let j = 0; j < OVERSAMPLING; j++) {
          input[j + 1] = block[start + j];
          shaped[j] = 0;
        }
        addShaped(type.to, shaping, 1 - old, input, shaped);
        if (old > 0) addShaped(type.from, shaping, old, input, shaped);
        for (let j = 0; j < OVERSAMPLING; j++) block[start + j] = rectify(shaped[j], amounts[i]);
      }
    }
  }

  function process(buffers: Float32Array[], frames: number): void {
    for (let channel = 0; channel < channels; channel++) {
      for (let i = 0; i < frames; i++) wet[channel][i] = buffers[channel][i];
    }
    pre.process(wet, frames);
    for (let channel = 0; channel < channels; channel++)
      oversamplers[channel].up(wet[channel], frames);
    distort(frames);
    for (let channel = 0; channel < channels; channel++)
      oversamplers[channel].down(wet[channel], frames);
    post.process(wet, frames);
    const wetShare = mix.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      for (let i = 0; i < frames; i++) {
        const dry = dryLines[channel].read(OVERSAMPLING_LATENCY);
        dryLines[channel].write(samples[i]);
        samples[i] = dry + wetShare[i] * (wet[channel][i] - dry);
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  // Drive lifts what the first bands leave behind, so they must fall twice as far.
  return { update, process, tail: () => 2 * (pre.tail() + OVERSAMPLING_LATENCY) + post.tail() };
}
