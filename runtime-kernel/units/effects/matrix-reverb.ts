import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MatrixReverbSettings } from "../../link/effects/matrix-reverb.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { DcBlocker } from "../dsp/dc-blocker.ts";
import { wholeFrames } from "../dsp/delay-line.ts";
import { MATRIX_LOOPS } from "../dsp/loops/matrix-reverb.ts";
import { lineLength, MatrixNetwork } from "../dsp/matrix-network.ts";
import { blendBlock, BLOCK, downmix } from "../dsp/mix.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";
import { Workspace } from "../dsp/workspace.ts";

const DEFAULT_DELAYS_MS = [
  13.62, 15.66, 17.52, 19.02, 20.83, 22.6, 24.05, 24.78, 25.6, 26.09, 26.55, 26.91, 28.04, 29.09,
  29.9, 30.86,
];
const DC_CUT_HZ = 10;

function createReverb(
  context: PluginContext,
  initial: MatrixReverbSettings,
): Effect<MatrixReverbSettings> {
  const { sampleRate, channels: channelCount } = context;
  const count = 4 * Math.round(clamp(initial.delayCount, 4, 16) / 4);
  const lengths = DEFAULT_DELAYS_MS.slice(0, count).map((standard, line) =>
    lineLength(clamp(initial.delays?.[line] ?? standard, 1, 35) / 1000, sampleRate),
  );
  const size = MatrixNetwork.floatsFor(lengths) + (1 + channelCount) * BLOCK;
  const space = new Workspace(context, MATRIX_LOOPS, size);
  const network = new MatrixNetwork(space, sampleRate, lengths);
  const longestPreDelay = context.isFixed?.("preDelay") ? clamp(initial.preDelay, 0, 1) : 1;
  const preDelay = new PreDelay(sampleRate, 1, wholeFrames(longestPreDelay, sampleRate));
  const dcBlocker = new DcBlocker(sampleRate, DC_CUT_HZ);
  const emphasis = new BlockSmoother(sampleRate);
  const dryGain = new Smoother(sampleRate);
  const wetGain = new Smoother(sampleRate);
  const feed = space.blocks(1);
  const wet = space.blocks(channelCount);
  const state = { lastFed: 0, tail: 0 };

  function update(settings: MatrixReverbSettings): void {
    const seconds = clamp(settings.reverbTime, 0.1, 10);
    emphasis.set((network.setDecay(seconds, clamp(settings.hfRatio, 0.5, 10)) - 1) / 2);
    preDelay.set(wholeFrames(settings.preDelay, sampleRate));
    dryGain.set(levelToGain(settings.dryLevel, -96.3, 0));
    // It is fed the channels' mean. RoomVerb is known to take their sum, and this is taken to.
    wetGain.set(channelCount * levelToGain(settings.wetLevel, -96.3, 0));
    state.tail = wholeFrames(seconds, sampleRate);
  }

  /** The highest frequencies enter as many times louder as they fall faster. */
  function emphasise(samples: Float32Array, frames: number): void {
    const amounts = emphasis.block(frames);
    let last = state.lastFed;
    for (let i = 0; i < frames; i++) {
      const sample = samples[i];
      samples[i] += amounts[i] * (sample - last);
      last = sample;
    }
    state.lastFed = last;
  }

  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      downmix(channels, feed[0], frames);
      preDelay.process(feed, frames);
      dcBlocker.process(feed[0], frames);
      emphasise(feed[0], frames);
      network.process(feed[0], wet, frames);
      blendBlock(channels, dryGain, wet, wetGain, frames);
    },
    // As in Wwise, the pre-delay does not lengthen it.
    tail: () => state.tail,
    end: space.end,
  };
}

export function createEffect(
  context: PluginContext,
  initial: MatrixReverbSettings,
): Effect<MatrixReverbSettings> {
  return remadeOnChange(["delayCount"], createReverb, context, initial);
}

export const widening = "matrix";
