import type { Engine } from "../../engine/index.ts";
import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ConvolutionReverbSettings } from "../../link/effects/convolution-reverb.ts";
import { Convolver } from "../dsp/convolver.ts";
import { FoldedFft } from "../dsp/folded-fft.ts";
import { CONVOLUTION_LOOPS } from "../dsp/loops/convolution.ts";
import { blendBlock, BLOCK, copyBlock, SideBlend } from "../dsp/mix.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { commonParts, dryRun, rehearse, type Steps } from "../dsp/rehearsal.ts";
import { FETCHED_TAPS, ResponseTaps } from "../dsp/response-taps.ts";
import { Smoother } from "../dsp/smoother.ts";
import { Workspace } from "../dsp/workspace.ts";

const MODES = ["reverb", "filter"];

export function createEffect(
  context: PluginContext,
  initial: ConvolutionReverbSettings,
  response?: { sampleRate: number; channels: Float32Array[] },
): Effect<ConvolutionReverbSettings> {
  if (!response) return { update(): void {}, process(): void {}, tail: () => 0 };

  const { sampleRate, channels: channelCount } = context;
  const sides = response.channels.slice(0, 2);
  const step = response.sampleRate / sampleRate;
  const length = ResponseTaps.lengthOf(sides[0].length, step);
  const size = BLOCK + ResponseTaps.floatsFor(step) + Convolver.floatsFor(length);
  const space = new Workspace(context, CONVOLUTION_LOOPS, channelCount * size);
  const convolvers = (channelCount === 1 ? [sides] : [sides.slice(0, 1), sides.slice(-1)]).map(
    (summed) => new Convolver(space, new ResponseTaps(space, summed, step)),
  );
  const longestPreDelay = context.isFixed?.("preDelay") ? clamp(initial.preDelay, 0, 1000) : 1000;
  const preDelayFrames = Math.ceil((longestPreDelay * sampleRate) / 1000);
  const preDelay = new PreDelay(sampleRate, channelCount, preDelayFrames);
  const inputSpread = new SideBlend(sampleRate);
  const outputSpread = new SideBlend(sampleRate);
  const dryGain = new Smoother(sampleRate);
  const wetGain = new Smoother(sampleRate);
  const wet = space.blocks(channelCount);

  function update(settings: ConvolutionReverbSettings): void {
    const reverb = choose(settings.mode, MODES) === "reverb";
    const front = reverb ? levelToGain(settings.frontLevel, -96.3, 0) : 1;
    // In mono the two sides of a reverb add in power, and those of a filter in amplitude.
    const folding = channelCount === 1 ? sides.length ** (reverb ? -0.5 : -1) : 1;
    inputSpread.setSpread(reverb ? settings.inputSpread : 180);
    outputSpread.setSpread(reverb ? settings.outputSpread : 180);
    preDelay.set((settings.preDelay * sampleRate) / 1000);
    dryGain.set(levelToGain(settings.dryLevel, -96.3, 24));
    wetGain.set(levelToGain(settings.wetLevel, -96.3, 24) * front * folding);
  }

  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      copyBlock(channels, wet, frames);
      inputSpread.process(wet, frames);
      preDelay.process(wet, frames);
      for (let channel = 0; channel < channelCount; channel++) {
        convolvers[channel].process(wet[channel], frames);
      }
      outputSpread.process(wet, frames);
      blendBlock(channels, dryGain, wet, wetGain, frames);
    },
    tail: () => preDelay.tail() + length,
    end: space.end,
  };
}

/** The memory that is left ready, for 20 s of stereo responses. Only the pages in use are real. */
const RESERVED_FLOATS = 1 << 23;

function* rehearsal(context: PluginContext): Steps {
  const space = yield* commonParts(context, CONVOLUTION_LOOPS, RESERVED_FLOATS);
  const [block] = space.blocks(1);
  const size = FETCHED_TAPS;
  const fft = new FoldedFft(space, size);
  const { work } = fft;
  yield fft.prepare(0, size);
  yield fft.forward(0, work, work + size, work);
  yield fft.inverse(0, work);
  yield space.loops.multiplyAdd(work, work, work, size);
  yield space.loops.add(work, work, size);
  const taps = new ResponseTaps(space, [block], 1);
  yield taps.fetch(0, 1, work);
  yield new ResponseTaps(space, [block], 0.9).fetch(0, 1, work);
  yield new Convolver(space, taps).process(block, BLOCK);
  const convolver = new Convolver(space, new ResponseTaps(space, [new Float32Array(2 * BLOCK)], 1));
  yield;
  // Its one stage takes a step or two of a new kind in each of these.
  for (let count = 0; count < 8; count++) yield convolver.process(block, BLOCK / 8);
  for (let count = 0; count < 8; count++) yield convolver.process(block, BLOCK / 4);
  yield space.end();
  const levels = { frontLevel: 0, dryLevel: 0, wetLevel: 0 };
  const shape = { mode: "reverb", preDelay: 1, inputSpread: 180, outputSpread: 180 } as const;
  // These have no partitions, then those of one size, two and all three.
  for (const frames of [1, 256, 2048, 10_000]) {
    const response = { sampleRate: context.sampleRate, channels: [new Float32Array(frames)] };
    const effect = createEffect(context, { ...shape, ...levels }, response);
    yield* dryRun(effect, Math.ceil(frames / BLOCK));
  }
}

export function command(engine: Engine): void {
  rehearse(engine, rehearsal);
}

export const widening = "convolution";
