import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ParametricEqSettings } from "../../link/effects/parametric-eq.ts";
import { createBands } from "../dsp/band.ts";
import { EQ_BANDS, EQ_LIMITS } from "../dsp/eq-bands.ts";
import { biquadSimd } from "../dsp/loops/biquad.ts";
import { levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createEffect(
  context: PluginContext,
  initial: ParametricEqSettings,
): Effect<ParametricEqSettings> {
  const { sampleRate, channels } = context;
  const bands = createBands(
    sampleRate,
    channels,
    EQ_BANDS,
    EQ_LIMITS,
    initial,
    biquadSimd(context),
  );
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
