import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { BlockSmoother } from "./block-smoother.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_EXCESS } from "./follower.ts";
import { nepersFor } from "./loops/nepers.ts";
import { BLOCK, multiplySamples } from "./mix.ts";
import { clamp, isOn, levelToGain } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

/** The time constant of the mean square that stands for a signal's level. */
export const RMS_SECONDS = 0.023;
/** Added to every power, to keep it from being zero or denormal. */
const QUIETEST_POWER = 1e-20;
/** In nepers. It keeps a gated signal from turning denormal. */
const DEEPEST_CUT = 30;

interface Law {
  /** The side of the threshold on which it cuts: 1 above, −1 below. */
  side: 1 | -1;
  /** The cut for each dB past the threshold. */
  slopeOf(ratio: number): number;
}

export const COMPRESSOR: Law = { side: 1, slopeOf: (ratio) => 1 - 1 / ratio };
export const EXPANDER: Law = { side: -1, slopeOf: (ratio) => ratio - 1 };

/** What is listened to in place of the input, with as many channels. */
export type Key = (frames: number) => Float32Array[];

/** Cuts by how far the RMS level is past a threshold. That excess follows the attack and release. */
export function createDynamics(
  context: PluginContext,
  initial: DynamicsSettings,
  { side, slopeOf }: Law,
  key?: Key,
): Effect<DynamicsSettings> {
  const { sampleRate, channels } = context;
  const { block, loops } = nepersFor(context);
  const threshold = new BlockSmoother(sampleRate);
  const slope = new BlockSmoother(sampleRate);
  const attackRate = new BlockSmoother(sampleRate);
  const releaseRate = new BlockSmoother(sampleRate);
  const link = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);
  const averaging = 1 - Math.exp(-1 / (RMS_SECONDS * sampleRate));
  const powers = new Float64Array(channels).fill(QUIETEST_POWER);
  /** Each channel's power at each frame of a block, and their mean. */
  const heard = Array.from({ length: channels }, () => new Float64Array(BLOCK));
  const joint = new Float64Array(BLOCK);
  const excesses = new Float64Array(channels);

  function update(settings: DynamicsSettings): void {
    threshold.set(clamp(settings.threshold, -96.3, 0) * NEPERS_PER_DECIBEL);
    slope.set(slopeOf(clamp(settings.ratio, 1, 50)));
    link.set(isOn(settings.channelLink) ? 1 : 0);
    output.set(levelToGain(settings.outputGain, -24, 24));
    attackRate.set(followRate(clamp(settings.attack, 0, 2), sampleRate));
    releaseRate.set(followRate(clamp(settings.release, 0, 2), sampleRate));
  }

  function listen(buffers: Float32Array[], frames: number): void {
    const kept = 1 - averaging;
    const share = 1 / channels;
    joint.fill(0);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const own = heard[channel];
      let power = powers[channel];
      for (let i = 0; i < frames; i++) {
        power = power * kept + averaging * (samples[i] * samples[i] + QUIETEST_POWER);
        own[i] = power;
        joint[i] += power * share;
      }
      powers[channel] = power;
    }
  }

  /** Linked channels come to have the same cut, which is then worked out once. */
  function moveAsOne(): boolean {
    for (let channel = 1; channel < channels; channel++) {
      if (excesses[channel] !== excesses[0]) return false;
    }
    return link.value === 1 && !link.remaining;
  }

  function process(buffers: Float32Array[], frames: number): void {
    const asOne = moveAsOne();
    const links = link.block(frames);
    const levels = threshold.block(frames);
    const slopes = slope.block(frames);
    const attack = attackRate.block(frames);
    const release = releaseRate.block(frames);
    listen(key?.(frames) ?? buffers, frames);
    for (let channel = 0; channel < channels; channel++) {
      if (channel > 0 && asOne) excesses[channel] = excesses[0];
      else {
        // The block goes from powers to levels, to cuts, to gains.
        const own = heard[channel];
        for (let i = 0; i < frames; i++) block[i] = links[i] * joint[i] + (1 - links[i]) * own[i];
        loops.logarithms(frames);
        let excess = excesses[channel];
        for (let i = 0; i < frames; i++) {
          const past = (block[i] / 2 - levels[i]) * side;
          const wanted = past > 0 ? past : 0;
          const rate = wanted > excess ? attack[i] : release[i];
          excess = excess * (1 - rate) + wanted * rate;
          if (excess < NO_EXCESS && wanted === 0) excess = 0;
          const cut = excess * slopes[i];
          block[i] = cut < DEEPEST_CUT ? -cut : -DEEPEST_CUT;
        }
        excesses[channel] = excess;
        loops.exponentials(frames);
      }
      multiplySamples(buffers[channel], block, frames);
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => 0 };
}
