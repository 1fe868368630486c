import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { PeakLimiterSettings } from "../../link/effects/peak-limiter.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { wholeFrames } from "../dsp/delay-line.ts";
import { followRate, NEPERS_PER_DECIBEL, NO_EXCESS } from "../dsp/follower.ts";
import { nepersFor } from "../dsp/loops/nepers.ts";
import { BLOCK } from "../dsp/mix.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";

/** One channel's delay, and the peak that it is making room for. */
class Side {
  /** Both are rings as long as the look-ahead. */
  readonly samples: Float32Array;
  readonly levels: Float32Array;
  peak = 0;
  /** Frames for which the peak is still held. */
  hold = 0;
  /** How far the held peaks are over the threshold, after the attack and release. */
  excess = 0;

  constructor(lookAhead: number) {
    this.samples = new Float32Array(lookAhead);
    this.levels = new Float32Array(lookAhead);
  }

  takeOver({ levels, peak, hold, excess }: Side): void {
    this.levels.set(levels);
    this.peak = peak;
    this.hold = hold;
    this.excess = excess;
  }
}

/**
 * A new peak is held for the look-ahead, and then gives way to the greatest still in the delay.
 * The attack takes half the look-ahead, so all but 1% of a cut is in place when its peak comes out.
 */
function createLimiter(
  context: PluginContext,
  initial: PeakLimiterSettings,
): Effect<PeakLimiterSettings> {
  const { sampleRate, channels } = context;
  const { block: gains, loops } = nepersFor(context);
  const seconds = clamp(initial.lookAhead, 0.001, 0.02);
  const lookAhead = wholeFrames(seconds, sampleRate);
  const sides = Array.from({ length: channels }, () => new Side(lookAhead));
  const heard = new Float32Array(BLOCK);
  const threshold = new BlockSmoother(sampleRate);
  const slope = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);
  const attack = followRate(seconds / 2, sampleRate);
  const law = { release: 1, linked: true };
  /** Until the channels are first unlinked, the first side's gains serve them all. */
  let asOne = true;
  /** Where the next block starts in the rings. */
  let start = 0;

  function update(settings: PeakLimiterSettings): void {
    threshold.set(clamp(settings.threshold, -96.3, 0) * NEPERS_PER_DECIBEL);
    law.release = followRate(clamp(settings.release, 0.001, 0.5), sampleRate);
    law.linked = isOn(settings.channelLink);
    if (asOne && !law.linked) for (const side of sides) side.takeOver(sides[0]);
    asOne &&= law.linked;
    slope.set(1 - 1 / clamp(settings.ratio, 1, 50));
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  /** Takes a channel's sizes into what is heard. */
  function hear(samples: Float32Array, frames: number): void {
    for (let i = 0; i < frames; i++) heard[i] = Math.max(heard[i], Math.abs(samples[i]));
  }

  /** Fills `gains` from what is heard. */
  function follow(
    side: Side,
    thresholds: Float64Array,
    slopes: Float64Array,
    frames: number,
  ): void {
    const { release } = law;
    const { levels } = side;
    let { peak, hold, excess } = side;
    let lastPeak = 0;
    let peakLevel = -Infinity;
    for (let i = 0, position = start; i < frames; i++) {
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
      const wanted = peakLevel > thresholds[i] ? peakLevel - thresholds[i] : 0;
      const rate = wanted > excess ? attack : release;
      excess = excess * (1 - rate) + wanted * rate;
      if (excess < NO_EXCESS && wanted === 0) excess = 0;
      gains[i] = -excess * slopes[i];
    }
    side.peak = peak;
    side.hold = hold;
    side.excess = excess;
    loops.exponentials(frames);
  }

  function delayAndCut({ samples }: Side, block: Float32Array, frames: number): void {
    for (let i = 0, position = start; i < frames; i++) {
      const delayed = samples[position];
      samples[position] = block[i];
      if (++position === lookAhead) position = 0;
      block[i] = delayed * gains[i];
    }
  }

  function process(buffers: Float32Array[], frames: number): void {
    const thresholds = threshold.block(frames);
    const slopes = slope.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      if (channel === 0 || !law.linked) {
        const end = law.linked ? channels : channel + 1;
        heard.fill(0);
        for (let other = channel; other < end; other++) hear(buffers[other], frames);
      }
      if (channel === 0 || !asOne) follow(sides[channel], thresholds, slopes, frames);
      delayAndCut(sides[channel], buffers[channel], frames);
    }
    start = (start + frames) % lookAhead;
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

export const widening = "linked";
