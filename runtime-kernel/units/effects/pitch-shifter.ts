import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { PitchShifterSettings } from "../../link/effects/pitch-shifter.ts";
import { lineFrames } from "../dsp/delay-line.ts";
import { MovingTaps } from "../dsp/moving-taps.ts";
import { NamedFilter } from "../dsp/named-filter.ts";
import { clamp } from "../dsp/numbers.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { SHIFT_FILTER, ShiftMix } from "../dsp/shift-mix.ts";

function createShifter(
  context: PluginContext,
  initial: PitchShifterSettings,
): Effect<PitchShifterSettings> {
  const { sampleRate } = context;
  const window = lineFrames(clamp(initial.delayTime, 10, 400) / 1000, sampleRate);
  const taps = new MovingTaps(sampleRate, context.channels, window);
  const filter = new NamedFilter(sampleRate, context.channels, "filter", SHIFT_FILTER);
  const mix = new ShiftMix(context, window / 2);

  function update(settings: PitchShifterSettings): void {
    taps.setPitch(clamp(settings.pitch, -2400, 2400));
    filter.update(settings, true);
    mix.update(settings, window / 2);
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
    tail: () => window + filter.tail(),
  };
}

export function createEffect(
  context: PluginContext,
  initial: PitchShifterSettings,
): Effect<PitchShifterSettings> {
  return remadeOnChange(["delayTime"], createShifter, context, initial);
}

export const widening = "shift";
