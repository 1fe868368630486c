import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { BlockSmoother } from "./block-smoother.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_CUT } from "./detector.ts";
import { clamp, isOn, levelToGain } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

/** The time constant of the mean square that stands for a signal's level. */
const RMS_SECONDS = 0.005;
const DEEPEST_CUT = 96.3 * NEPERS_PER_DECIBEL;
/** Added to every power, to keep it from being zero or denormal. */
const QUIETEST_POWER = 1e-20;

/**
 * Cuts by how far the RMS level is from a threshold. `slopeOf` gives the cut for each dB above
 * it, so a negative slope cuts below it.
 */
export function createDynamics(
  { sampleRate, channels }: PluginContext,
  initial: DynamicsSettings,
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
  const cuts = new Float64Array(channels);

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
          wanted = clamp((Math.log(power) / 2 - levels[i]) * slopes[i], 0, DEEPEST_CUT);
        }
        let cut = cuts[channel];
        cut += (wanted > cut ? attack[i] : release[i]) * (wanted - cut);
        if (wanted === 0 && cut < NO_CUT) cut = 0;
        cuts[channel] = cut;
        if (channel === 0 || cut !== cuts[0]) gain = cut > 0 ? Math.exp(-cut) : 1;
        buffers[channel][i] *= gain;
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => 0 };
}
