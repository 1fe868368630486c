import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ParametricEqSettings } from "../../link/effects/parametric-eq.ts";
import { type BandLimits, createBands } from "../dsp/band.ts";
import { biquadSimd } from "../dsp/loops/biquad.ts";
import { levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

const LIMITS: BandLimits = {
  types: [
    "lowPass",
    "highPass",
    "bandPass",
    "notch",
    "lowShelf",
    "highShelf",
    "peaking",
    "resonantLowPass",
    "resonantHighPass",
  ],
  gain: 24,
  minQ: 0.025,
  maxQ: 100,
};

export function createEffect(
  context: PluginContext,
  initial: ParametricEqSettings,
): Effect<ParametricEqSettings> {
  const { sampleRate, channels } = context;
  const names = Array.from({ length: 8 }, (_, index) => `band${index + 1}`);
  const bands = createBands(sampleRate, channels, names, LIMITS, initial, biquadSimd(context));
  const output = new Smoother(sampleRate);

  function update(settings: ParametricEqSettings): void {
    bands.update(settings);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      bands.process(buffers, frames);
      output.scale(buffers, frames);
    },
    // Wwise lets no band ring on past its input.
    tail: () => 0,
  };
}

export const widening = "apart";
