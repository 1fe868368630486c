import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { BlockSmoother } from "./block-smoother.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_EXCESS } from "./follower.ts";
import { clamp, isOn, levelToGain } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

/** The time constant of the mean square that stands for a signal's level. */
const RMS_SECONDS = 0.023;
/** Added to every power, to keep it from being zero or denormal. */
const QUIETEST_POWER = 1e-20;
/** In nepers. It keeps a gated signal from turning denormal. */
const DEEPEST_CUT = 30;

/**
 * Cuts by how far the RMS level is past a threshold, on its `side`: 1 above, −1 below. That excess
 * follows the attack and release, and `slopeOf` gives the cut for each dB of it.
 */
export function createDynamics(
  { sampleRate, channels }: PluginContext,
  initial: DynamicsSettings,
  side: 1 | -1,
  slopeOf: (ratio: number) => number,
): Effect<DynamicsSettings> {
  const threshold = new BlockSmoother(sampleRate);
  const slope = new BlockSmoother(sampleRate);
  const attackRate = new BlockSmoother(sampleRate);
  const releaseRate = new BlockSmoother(sampleRate);
  const link = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);
  const averaging = 1 - Math.exp(-1 / (RMS_SECONDS * sampleRate));
  const powers = new Float64Array(channels).fill(QUIETEST_POWER);
  const excesses = new Float64Array(channels);

  function update(settings: DynamicsSettings): void {
    threshold.set(clamp(settings.threshold, -96.3, 0) * NEPERS_PER_DECIBEL);
    slope.set(slopeOf(clamp(settings.ratio, 1, 50)));
    link.set(isOn(settings.channelLink) ? 1 : 0);
    output.set(levelToGain(settings.outputGain, -24, 24));
    attackRate.set(followRate(clamp(settings.attack, 0, 2), sampleRate));
    releaseRate.set(followRate(clamp(settings.release, 0, 2), sampleRate));
  }

  function process(buffers: Float32Array[], frames: number): void {
    const links = link.block(frames);
    const levels = threshold.block(frames);
    const slopes = slope.block(frames);
    const attack = attackRate.block(frames);
    const release = releaseRate.block(frames);
    for (let i = 0; i < frames; i++) {
      let joint = 0;
      for (let channel = 0; channel < channels; channel++) {
        const sample = buffers[channel][i];
        powers[channel] += averaging * (sample * sample + QUIETEST_POWER - powers[channel]);
        joint += powers[channel] / channels;
      }
      const linked = links[i];
      let wanted = 0;
      let gain = 1;
      for (let channel = 0; channel < channels; channel++) {
        // Linked channels share the first one's logarithm and exponential.
        if (channel === 0 || linked < 1) {
          const power = linked * joint + (1 - linked) * powers[channel];
          wanted = Math.max(0, (Math.log(power) / 2 - levels[i]) * side);
        }
        let excess = excesses[channel];
        excess += (wanted > excess ? attack[i] : release[i]) * (wanted - excess);
        if (excess < NO_EXCESS && wanted === 0) excess = 0;
        excesses[channel] = excess;
        if (channel === 0 || excess !== excesses[0]) {
          gain = excess > 0 ? Math.exp(-Math.min(excess * slopes[i], DEEPEST_CUT)) : 1;
        }
        buffers[channel][i] *= gain;
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => 0 };
}
