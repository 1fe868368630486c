import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ConvolutionReverbSettings } from "../../link/effects/convolution-reverb.ts";
import { Convolver } from "../dsp/convolver.ts";
import { CONVOLUTION_LOOPS } from "../dsp/loops/convolution.ts";
import { blendBlock, BLOCK, copyBlock, SideBlend } from "../dsp/mix.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { ResponseTaps } from "../dsp/response-taps.ts";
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

export const widening = "convolution";
