import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { PeakLimiterSettings } from "../../link/effects/peak-limiter.ts";
import { DelayLine } from "../dsp/delay-line.ts";
import {
  followRate,
  NEPERS_PER_DECIBEL,
  NO_CUT,
  SlidingMean,
  SlidingPeak,
} from "../dsp/detector.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";

/**
 * Each peak is held for the look-ahead, and the cut that it calls for is averaged over as long
 * again. So the cut ramps in, and is whole on the very frame when the delayed peak comes out.
 */
function createLimiter(
  { sampleRate, channels }: PluginContext,
  initial: PeakLimiterSettings,
): Effect<PeakLimiterSettings> {
  const lookAhead = Math.round(clamp(initial.lookAhead, 0.001, 0.02) * sampleRate);
  const sides = Array.from({ length: channels }, () => ({
    line: new DelayLine(lookAhead),
    peaks: new SlidingPeak(lookAhead + 1),
    ramp: new SlidingMean(lookAhead + 1),
    cut: 0,
  }));
  const levels = new Float32Array(128);
  const output = new Smoother(sampleRate);
  const law = { threshold: 1, slope: 0, release: 1, linked: true };

  function update(settings: PeakLimiterSettings): void {
    law.threshold = Math.exp(clamp(settings.threshold, -96.3, 0) * NEPERS_PER_DECIBEL);
    law.slope = 1 - 1 / clamp(settings.ratio, 1, 50);
    law.release = followRate(clamp(settings.release, 0.001, 0.5), sampleRate);
    law.linked = isOn(settings.channelLink);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function limit(side: (typeof sides)[number], samples: Float32Array, frames: number): void {
    const { line, peaks, ramp } = side;
    const { threshold, slope, release } = law;
    let { cut } = side;
    let lastPeak = 0;
    let wanted = 0;
    for (let i = 0; i < frames; i++) {
      const peak = peaks.next(levels[i]);
      if (peak !== lastPeak) wanted = peak > threshold ? Math.log(peak / threshold) * slope : 0;
      lastPeak = peak;
      cut = wanted > cut - NO_CUT ? wanted : cut + release * (wanted - cut);
      const ramped = ramp.next(cut);
      const delayed = line.read(lookAhead);
      line.write(samples[i]);
      samples[i] = ramped > NO_CUT ? delayed * Math.exp(-ramped) : delayed;
    }
    side.cut = cut;
  }

  function process(buffers: Float32Array[], frames: number): void {
    for (let channel = 0; channel < channels; channel++) {
      const own = buffers[channel];
      if (channel === 0 || !law.linked) {
        const other = law.linked ? buffers[channels - 1] : own;
        for (let i = 0; i < frames; i++) levels[i] = Math.max(Math.abs(own[i]), Math.abs(other[i]));
      }
      limit(sides[channel], own, frames);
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
