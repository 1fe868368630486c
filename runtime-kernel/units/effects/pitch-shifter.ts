import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { PitchShifterSettings } from "../../link/effects/pitch-shifter.ts";
import { MovingTaps } from "../dsp/moving-taps.ts";
import { NamedFilter } from "../dsp/named-filter.ts";
import { clamp } from "../dsp/numbers.ts";
import { SHIFT_FILTER, ShiftMix } from "../dsp/shift-mix.ts";

const LONGEST_DELAY_MS = 400;

export function createEffect(
  context: PluginContext,
  initial: PitchShifterSettings,
): Effect<PitchShifterSettings> {
  const { sampleRate } = context;
  const latencyOf = (delay: number): number =>
    Math.round((clamp(delay, 10, LONGEST_DELAY_MS) * sampleRate) / 2000);
  // Each voice has its own lines, and the longest take 400 kB.
  const longest = latencyOf(context.isFixed?.("delayTime") ? initial.delayTime : LONGEST_DELAY_MS);
  const taps = new MovingTaps(sampleRate, context.channels, 2 * longest);
  const filter = new NamedFilter(sampleRate, context.channels, "filter", SHIFT_FILTER);
  const mix = new ShiftMix(context, longest);

  function update(settings: PitchShifterSettings): void {
    const latency = latencyOf(settings.delayTime);
    taps.set(2 ** (clamp(settings.pitch, -2400, 2400) / 1200), 2 * latency);
    filter.update(settings, true);
    mix.update(settings, latency);
  }

  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      const wet = mix.split(channels, frames);
      taps.process(wet, frames);
      filter.process(wet, frames);
      mix.join(channels, frames);
    },
    tail: () => taps.tail() + filter.tail(),
  };
}
