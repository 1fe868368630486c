import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MatrixReverbSettings } from "../../link/effects/matrix-reverb.ts";
import { FeedbackNetwork } from "../dsp/feedback-network.ts";
import { addBlock, createBlock, downmix } from "../dsp/mix.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";

const DEFAULT_DELAYS_MS = [
  13.62, 15.66, 17.52, 19.02, 20.83, 22.6, 24.05, 24.78, 25.6, 26.09, 26.55, 26.91, 28.04, 29.09,
  29.9, 30.86,
];
/** Wet energy over dry, in dB, at wet level 0 and a reverb time of one second. */
const MATRIX_LEVEL = 18;

function createReverb(
  { sampleRate }: PluginContext,
  initial: MatrixReverbSettings,
): Effect<MatrixReverbSettings> {
  const count = 4 * Math.round(clamp(initial.delayCount, 4, 16) / 4);
  const delays = DEFAULT_DELAYS_MS.slice(0, count).map(
    (standard, line) => clamp(initial.delays?.[line] ?? standard, 1, 35) / 1000,
  );
  const network = new FeedbackNetwork(sampleRate, delays, MATRIX_LEVEL, false);
  const preDelay = new PreDelay(sampleRate, 1, sampleRate);
  const dryGain = new Smoother(sampleRate);
  const wetGain = new Smoother(sampleRate);
  const feed = createBlock(1);
  const wet = createBlock(2);

  function update(settings: MatrixReverbSettings): void {
    network.setDecay(clamp(settings.reverbTime, 0.1, 10), clamp(settings.hfRatio, 0.5, 10));
    preDelay.set(settings.preDelay * sampleRate);
    dryGain.set(levelToGain(settings.dryLevel, -96.3, 0));
    wetGain.set(levelToGain(settings.wetLevel, -96.3, 0));
  }

  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      downmix(channels, feed[0], frames);
      preDelay.process(feed, frames);
      network.process(feed[0], wet, frames);
      wetGain.scale(wet, frames);
      dryGain.scale(channels, frames);
      addBlock(wet, channels, frames);
    },
    tail: () => preDelay.tail() + network.tail(wetGain.peak()),
  };
}

export function createEffect(
  context: PluginContext,
  initial: MatrixReverbSettings,
): Effect<MatrixReverbSettings> {
  return remadeOnChange(["delayCount"], createReverb, context, initial);
}
