import type { PluginContext } from "../../engine/plugin.ts";
import type { CompressorBand, MasteringSuiteSettings } from "../../link/effects/mastering-suite.ts";
import { copyBlock, createBlock } from "../dsp/mix.ts";
import { choose, clamp, isOn } from "../dsp/numbers.ts";
import { BandCompressor, type Link } from "./band-compressor.ts";
import { Crossover } from "./crossover.ts";
import { partnersOf } from "./speakers.ts";
import { bandOf, type Stage } from "./stage.ts";

const LINK_MODES = ["none", "all", "partial"] as const;

function linkOf(settings: MasteringSuiteSettings, channels: number): Link {
  const mode = choose(settings.linkMode ?? "all", LINK_MODES);
  const partial = clamp(settings.linkStrength ?? 0, 0, 100) / 100;
  const isPaired = mode === "partial" && isOn(settings.linkPairs);
  return {
    strength: mode === "partial" ? partial : Number(mode === "all"),
    partners: partnersOf(channels).map((partner, channel) => (isPaired ? partner : channel)),
  };
}

/** Peels the bands off from the lowest up, compresses each, and adds them together again. */
export function multiband(context: PluginContext, settings: MasteringSuiteSettings): Stage {
  const { sampleRate, channels } = context;
  const count = Math.round(clamp(settings.bandCount ?? 4, 1, 4));
  const link = linkOf(settings, channels);
  const compressors = Array.from({ length: count }, (_, index) => {
    return new BandCompressor(context, bandOf<CompressorBand>(settings, `band${index + 1}`), link);
  });
  const crossovers = [settings.crossover1, settings.crossover2, settings.crossover3]
    .slice(0, count - 1)
    .map((hertz) => clamp(hertz ?? 1000, 10, 24000))
    .sort((low, high) => low - high)
    .map((hertz) => Array.from({ length: channels }, () => new Crossover(hertz, sampleRate)));
  const rest = createBlock(channels);
  const band = createBlock(channels);

  return (buffers, frames) => {
    copyBlock(buffers, rest, frames);
    for (let channel = 0; channel < channels; channel++) buffers[channel].fill(0, 0, frames);
    for (let index = 0; index < crossovers.length; index++) {
      for (let channel = 0; channel < channels; channel++) {
        const crossover = crossovers[index][channel];
        crossover.split(rest[channel], band[channel], frames);
        if (index > 0) crossover.align(buffers[channel], frames);
      }
      compressors[index].add(band, buffers, frames);
    }
    compressors[count - 1].add(rest, buffers, frames);
  };
}
