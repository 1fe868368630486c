import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MeterSettings } from "../../link/effects/meter.ts";
import type { MultibandMeterSettings } from "../../link/effects/multiband-meter.ts";
import { createBands } from "../dsp/band.ts";
import { EQ_LIMITS } from "../dsp/eq-bands.ts";
import { foldToMono } from "../dsp/fold.ts";
import { biquadSimd } from "../dsp/loops/biquad.ts";
import { BLOCK } from "../dsp/mix.ts";
import { createEffect as createMeter } from "./meter.ts";

type Settings = MultibandMeterSettings;

/** The first is the whole spectrum. */
const BANDS = ["band0", "band1", "band2", "band3", "band4"];

function meterSettings(settings: Settings, name: string): MeterSettings {
  const read = (suffix: string): number => Reflect.get(settings, name + suffix);
  return {
    ...settings,
    attack: read("Attack"),
    release: read("Release"),
    min: read("Min"),
    max: read("Max"),
    hold: read("Hold"),
    parameter: read("Parameter"),
  };
}

/** A high-pass filter at the band's low end and a low-pass at its high end, as equaliser bands. */
function edgeSettings(settings: Settings, name: string): object {
  const edge = (end: string, type: string): [string, unknown][] => {
    const sections = Reflect.get(settings, `${name}${end}Sections`) ?? 0;
    return [
      [`${end}On`, sections > 0],
      [`${end}Type`, type],
      [`${end}Frequency`, Reflect.get(settings, `${name}${end}Frequency`)],
      [`${end}RollOff`, 12 * sections],
    ];
  };
  return Object.fromEntries([...edge("Low", "highPass"), ...edge("High", "lowPass")]);
}

export function createEffect(context: PluginContext, initial: Settings): Effect<Settings> {
  const simd = biquadSimd(context);
  const mono = new Float32Array(BLOCK);
  const heard = [new Float32Array(BLOCK)];
  const bands = BANDS.filter((name) => Reflect.get(initial, `${name}Parameter`)).map((name) => {
    const edges = edgeSettings(initial, name);
    return {
      name,
      filters: createBands(context.sampleRate, 1, ["Low", "High"], EQ_LIMITS, edges, simd),
      meter: createMeter({ ...context, channels: 1 }, meterSettings(initial, name)),
    };
  });

  function update(settings: Settings): void {
    for (const { name, filters, meter } of bands) {
      filters.update(edgeSettings(settings, name));
      meter.update(meterSettings(settings, name));
    }
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      foldToMono(buffers, mono, frames);
      for (const { filters, meter } of bands) {
        heard[0].set(mono);
        filters.process(heard, frames);
        meter.process(heard, frames);
      }
    },
    tail: () => Math.max(0, ...bands.map(({ meter }) => meter.tail())),
  };
}

export const widening = "linked";
