import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MatrixReverbSettings } from "../../link/effects/matrix-reverb.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { DcBlocker } from "../dsp/dc-blocker.ts";
import { wholeFrames } from "../dsp/delay-line.ts";
import { FeedbackNetwork } from "../dsp/feedback-network.ts";
import simd from "../dsp/loops/matrix-reverb.simd.ts";
import { plainNetworkLoops, type NetworkLoops } from "../dsp/loops/network.ts";
import { matrixLength, setMatrixDecay } from "../dsp/matrix-network.ts";
import { addBlock, BLOCK, downmix } from "../dsp/mix.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";
import { placeOf, Workspace, type TwinLoops } from "../dsp/workspace.ts";

const DEFAULT_DELAYS_MS = [
  13.62, 15.66, 17.52, 19.02, 20.83, 22.6, 24.05, 24.78, 25.6, 26.09, 26.55, 26.91, 28.04, 29.09,
  29.9, 30.86,
];
const DC_CUT_HZ = 10;
const LOOPS: TwinLoops<NetworkLoops> = { simd, plain: plainNetworkLoops };

function createReverb(
  context: PluginContext,
  initial: MatrixReverbSettings,
): Effect<MatrixReverbSettings> {
  const { sampleRate, channels: channelCount } = context;
  const count = 4 * Math.round(clamp(initial.delayCount, 4, 16) / 4);
  const lengths = DEFAULT_DELAYS_MS.slice(0, count).map((standard, line) =>
    matrixLength(clamp(initial.delays?.[line] ?? standard, 1, 35) / 1000, sampleRate),
  );
  const size = FeedbackNetwork.floatsFor(lengths) + (1 + channelCount) * BLOCK;
  const space = new Workspace(context, LOOPS, size);
  const network = new FeedbackNetwork(space, sampleRate, lengths);
  const longestPreDelay = context.isFixed?.("preDelay") ? clamp(initial.preDelay, 0, 1) : 1;
  const preDelay = new PreDelay(sampleRate, 1, wholeFrames(longestPreDelay, sampleRate));
  const dcBlocker = new DcBlocker(sampleRate, DC_CUT_HZ);
  const emphasis = new BlockSmoother(sampleRate);
  const dryGain = new Smoother(sampleRate);
  const wetGain = new Smoother(sampleRate);
  const feed = space.blocks(1);
  const wet = space.blocks(channelCount);
  const [left, right] = wet.map(placeOf);
  const state = { lastFed: 0, tail: 0 };

  function update(settings: MatrixReverbSettings): void {
    const seconds = clamp(settings.reverbTime, 0.1, 10);
    const ratio = setMatrixDecay(network, seconds * sampleRate, clamp(settings.hfRatio, 0.5, 10));
    emphasis.set((ratio - 1) / 2);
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
      for (let side = 0; side < channelCount; side++) wet[side].fill(0);
      network.process(placeOf(feed[0]), frames, left, right);
      wetGain.scale(wet, frames);
      dryGain.scale(channels, frames);
      addBlock(wet, channels, frames);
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
