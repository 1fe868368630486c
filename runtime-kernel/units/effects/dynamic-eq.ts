import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { ParametricEqSettings } from "../../link/effects/parametric-eq.ts";
import { createBands } from "../dsp/band.ts";
import { DynamicBand } from "../dsp/dynamic-band.ts";
import { EQ_BANDS, EQ_LIMITS } from "../dsp/eq-bands.ts";
import { foldToMono } from "../dsp/fold.ts";
import { biquadSimd } from "../dsp/loops/biquad.ts";
import { BLOCK } from "../dsp/mix.ts";
import { isOn, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";
import { SidechainPort } from "../sidechain/port.ts";

export function createEffect(
  context: PluginContext,
  initial: ParametricEqSettings,
): Effect<ParametricEqSettings> {
  const { sampleRate, channels } = context;
  const simd = biquadSimd(context);
  const isDynamic = (name: string): boolean => isOn(Reflect.get(initial, `${name}Dynamic`) ?? 0);
  const stillNames = EQ_BANDS.filter((name) => !isDynamic(name));
  const still = createBands(sampleRate, channels, stillNames, EQ_LIMITS, initial, simd);
  const moving = EQ_BANDS.filter(isDynamic).map(
    (name) => new DynamicBand(context, name, EQ_LIMITS, initial, simd),
  );
  const port = initial.sidechain ? new SidechainPort(context, initial) : undefined;
  const key = new Float32Array(BLOCK);
  const output = new Smoother(sampleRate);

  function update(settings: ParametricEqSettings): void {
    still.update(settings);
    for (const band of moving) band.update(settings);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      foldToMono(port?.receive(frames) ?? buffers, key, frames);
      still.process(buffers, frames);
      for (const band of moving) band.process(key, buffers, frames);
      output.scale(buffers, frames);
    },
    tail: () => 0,
  };
}

export const widening = "linked";
