import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ConvolutionReverbSettings } from "../../link/effects/convolution-reverb.ts";
import type { Taps } from "../dsp/convolver-stage.ts";
import { Convolver } from "../dsp/convolver.ts";
import { CONVOLUTION_LOOPS } from "../dsp/loops/convolution.ts";
import { blendBlock, BLOCK, copyBlock, SideBlend } from "../dsp/mix.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { lookUp, SINC_REACH, sincTable } from "../dsp/sinc.ts";
import { Smoother } from "../dsp/smoother.ts";
import { Workspace } from "../dsp/workspace.ts";

const MODES = ["reverb", "filter"];

/**
 * The sum of `sides` at the context's rate, with the same frequency response. `step` is their rate
 * over the context's. Resampling delays them by the kernel's reach, so as to cut none of it off.
 */
function tapsOf(sides: Float32Array[], step: number): Taps {
  const { length } = sides[0];
  const sampleAt = (index: number): number =>
    index < length ? sides[0][index] + (sides.length > 1 ? sides[1][index] : 0) : 0;
  if (step === 1) return { length, at: sampleAt };
  const kernel = sincTable();
  const widening = Math.max(1, step);
  const reach = SINC_REACH * widening;
  return {
    length: Math.ceil((length + 2 * reach) / step),
    at(index: number): number {
      const center = index * step - reach;
      let sum = 0;
      for (let near = Math.max(0, Math.ceil(center - reach)); near < center + reach; near++) {
        sum += sampleAt(near) * lookUp(kernel, (near - center) / widening);
      }
      return (sum * step) / widening;
    },
  };
}

export function createEffect(
  context: PluginContext,
  initial: ConvolutionReverbSettings,
  response?: { sampleRate: number; channels: Float32Array[] },
): Effect<ConvolutionReverbSettings> {
  if (!response) return { update(): void {}, process(): void {}, tail: () => 0 };

  const { sampleRate, channels: channelCount } = context;
  const sides = response.channels.slice(0, 2);
  const step = response.sampleRate / sampleRate;
  const taps =
    channelCount === 1
      ? [tapsOf(sides, step)]
      : [tapsOf(sides.slice(0, 1), step), tapsOf(sides.slice(-1), step)];
  const size = channelCount * (BLOCK + Convolver.floatsFor(taps[0].length));
  const space = new Workspace(context, CONVOLUTION_LOOPS, size);
  const convolvers = taps.map((side) => new Convolver(space, side));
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
    tail: () => preDelay.tail() + taps[0].length,
    end: space.end,
  };
}

export const widening = "convolution";
