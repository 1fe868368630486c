import type { PluginContext } from "../../engine/plugin.ts";
import type { BandSettings } from "../../link/effects/band.ts";
import type {
  MasteringFilter,
  MasteringSuiteSettings,
} from "../../link/effects/mastering-suite.ts";
import { Biquad } from "../dsp/biquad.ts";
import { choose, clamp, flush, isOn } from "../dsp/numbers.ts";
import { bandOf, warped, type Stage } from "./stage.ts";

const TYPES: readonly MasteringFilter[] = [
  "none",
  "resonantLowPass",
  "resonantHighPass",
  "peaking",
  "highShelf",
  "lowShelf",
  "onePoleLowPass",
  "onePoleHighPass",
];

function onePole({ sampleRate, channels }: PluginContext, hertz: number, isLow: boolean): Stage {
  const g = warped(hertz, sampleRate);
  const share = g / (1 + g);
  const states = new Float64Array(channels);
  return (buffers, frames) => {
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      let state = states[channel];
      for (let i = 0; i < frames; i++) {
        const low = state + share * (samples[i] - state);
        state = 2 * low - state;
        samples[i] = isLow ? low : samples[i] - low;
      }
      states[channel] = flush(state);
    }
  };
}

function bandStage(context: PluginContext, band: BandSettings<"", MasteringFilter>): Stage {
  const type = choose(band.Type ?? "none", TYPES);
  const hertz = clamp(band.Frequency ?? 1000, 10, 24000);
  if (type === "onePoleLowPass" || type === "onePoleHighPass") {
    return onePole(context, hertz, type === "onePoleLowPass");
  }
  // This range is wider than a Biquad's, whose response depends only on frequency over rate.
  const allowed = clamp(hertz, 20, 20000);
  const filters = Array.from({ length: context.channels }, () => {
    const filter = new Biquad((context.sampleRate * allowed) / hertz);
    filter.set(type, allowed, clamp(band.Gain ?? 0, -20, 20), clamp(band.Q ?? 1, 0.1, 12));
    return filter;
  });
  return (buffers, frames) => {
    for (let i = 0; i < filters.length; i++) filters[i].process(buffers[i], frames);
  };
}

export function equaliser(context: PluginContext, settings: MasteringSuiteSettings): Stage[] {
  return Array.from({ length: clamp(settings.eqCount, 1, 6) }, (_, index) =>
    bandOf<BandSettings<"", MasteringFilter>>(settings, `eq${index + 1}`),
  )
    .filter((band) => isOn(band.On))
    .map((band) => bandStage(context, band));
}
