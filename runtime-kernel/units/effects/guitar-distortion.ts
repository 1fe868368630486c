import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type {
  DistortionType,
  GuitarDistortionSettings,
} from "../../link/effects/guitar-distortion.ts";
import { type BandLimits, createBands } from "../dsp/band.ts";
import { FILTER_TYPES } from "../dsp/biquad.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { Crossfade } from "../dsp/crossfade.ts";
import { DcBlocker } from "../dsp/dc-blocker.ts";
import { copyBlock, createBlock } from "../dsp/mix.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { rectify, shape } from "../dsp/shaper.ts";
import { Smoother } from "../dsp/smoother.ts";

const TYPES: DistortionType[] = ["none", "overdrive", "heavy", "fuzz", "clip"];
/** The gain into the shaper at full drive. It rises evenly in dB from none. */
const FULL_DRIVE_DECIBELS = 40;
/** Where Fuzz limits the negative half, at no tone and at full tone. @inferred */
const FUZZ_FLOOR_LEAST = 0.08;
/** @inferred */
const FUZZ_FLOOR_MOST = 0.5;
const DC_CUT_HZ = 40;

export function createEffect(
  { sampleRate, channels }: PluginContext,
  initial: GuitarDistortionSettings,
): Effect<GuitarDistortionSettings> {
  const limits: BandLimits = { types: FILTER_TYPES.slice(1), gain: 48, minQ: 0.1, maxQ: 20 };
  const pre = createBands(sampleRate, channels, ["pre1", "pre2", "pre3"], limits, initial);
  const post = createBands(sampleRate, channels, ["post1", "post2", "post3"], limits, initial);
  const wet = createBlock(channels);
  /** What the type that is fading out makes of the block. */
  const fading = createBlock(channels);
  const dcBlockers = wet.map(() => new DcBlocker(sampleRate, DC_CUT_HZ));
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
    if (type.isStill()) {
      for (let channel = 0; channel < channels; channel++) {
        shape(type.to, drives, floors, wet[channel], 0, frames);
      }
      return;
    }
    copyBlock(wet, fading, frames);
    for (let i = 0; i < frames; i++) {
      const old = type.next();
      for (let channel = 0; channel < channels; channel++) {
        shape(type.to, drives, floors, wet[channel], i, i + 1);
        shape(type.from, drives, floors, fading[channel], i, i + 1);
        wet[channel][i] += old * (fading[channel][i] - wet[channel][i]);
      }
    }
  }

  function process(buffers: Float32Array[], frames: number): void {
    copyBlock(buffers, wet, frames);
    pre.process(wet, frames);
    distort(frames);
    const amounts = rectification.block(frames);
    for (let channel = 0; channel < channels; channel++) rectify(amounts, wet[channel], frames);
    post.process(wet, frames);
    const wetShare = mix.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      for (let i = 0; i < frames; i++) samples[i] += wetShare[i] * (wet[channel][i] - samples[i]);
      dcBlockers[channel].process(samples, frames);
    }
    output.scale(buffers, frames);
  }

  update(initial);
  // Drive lifts what the first bands leave behind, so they must fall twice as far.
  return { update, process, tail: () => 2 * pre.tail() + post.tail() + dcBlockers[0].tail };
}
