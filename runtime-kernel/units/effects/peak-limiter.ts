import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { PeakLimiterSettings } from "../../link/effects/peak-limiter.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { wholeFrames } from "../dsp/delay-line.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_EXCESS } from "../dsp/follower.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";

/** One channel's delay, and the peak that it is making room for. */
class Side {
  /** Both are rings as long as the look-ahead. */
  readonly samples: Float32Array;
  readonly levels: Float32Array;
  position = 0;
  peak = 0;
  /** Frames for which the peak is still held. */
  hold = 0;
  /** How far the held peaks are over the threshold, after the attack and release. */
  excess = 0;

  constructor(lookAhead: number) {
    this.samples = new Float32Array(lookAhead);
    this.levels = new Float32Array(lookAhead);
  }
}

/**
 * A new peak is held for the look-ahead, and then gives way to the greatest still in the delay.
 * The attack takes half the look-ahead, so all but 1% of a cut is in place when its peak comes out.
 */
function createLimiter(
  { sampleRate, channels }: PluginContext,
  initial: PeakLimiterSettings,
): Effect<PeakLimiterSettings> {
  const seconds = clamp(initial.lookAhead, 0.001, 0.02);
  const lookAhead = wholeFrames(seconds, sampleRate);
  const sides = Array.from({ length: channels }, () => new Side(lookAhead));
  const heard = new Float32Array(128);
  const threshold = new BlockSmoother(sampleRate);
  const slope = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);
  const attack = followRate(seconds / 2, sampleRate);
  const law = { release: 1, linked: true };

  function update(settings: PeakLimiterSettings): void {
    threshold.set(clamp(settings.threshold, -96.3, 0) * NEPERS_PER_DECIBEL);
    law.release = followRate(clamp(settings.release, 0.001, 0.5), sampleRate);
    law.linked = isOn(settings.channelLink);
    slope.set(1 - 1 / clamp(settings.ratio, 1, 50));
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function limit(
    side: Side,
    block: Float32Array,
    thresholds: Float64Array,
    slopes: Float64Array,
    frames: number,
  ): void {
    const { release } = law;
    const { samples, levels } = side;
    let { position, peak, hold, excess } = side;
    let lastPeak = 0;
    let peakLevel = -Infinity;
    for (let i = 0; i < frames; i++) {
      const delayed = samples[position];
      samples[position] = block[i];
      levels[position] = heard[i];
      if (++position === lookAhead) position = 0;
      if (heard[i] > peak) {
        peak = heard[i];
        hold = lookAhead;
      } else if (--hold <= 0) {
        peak = 0;
        for (let at = 0; at < lookAhead; at++) peak = Math.max(peak, levels[at]);
        hold = lookAhead;
      }
      if (peak !== lastPeak) peakLevel = Math.log(peak);
      lastPeak = peak;
      const wanted = Math.max(0, peakLevel - thresholds[i]);
      excess += (wanted > excess ? attack : release) * (wanted - excess);
      if (excess < NO_EXCESS && wanted === 0) excess = 0;
      block[i] = excess > 0 ? delayed * Math.exp(-excess * slopes[i]) : delayed;
    }
    side.position = position;
    side.peak = peak;
    side.hold = hold;
    side.excess = excess;
  }

  function process(buffers: Float32Array[], frames: number): void {
    const thresholds = threshold.block(frames);
    const slopes = slope.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const own = buffers[channel];
      if (channel === 0 || !law.linked) {
        const other = law.linked ? buffers[channels - 1] : own;
        for (let i = 0; i < frames; i++) heard[i] = Math.max(Math.abs(own[i]), Math.abs(other[i]));
      }
      limit(sides[channel], own, thresholds, slopes, frames);
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => lookAhead };
}

export function createEffect(
  context: PluginContext,
  initial: PeakLimiterSettings,
): Effect<PeakLimiterSettings> {
  return remadeOnChange(["lookAhead"], createLimiter, context, initial);
}
