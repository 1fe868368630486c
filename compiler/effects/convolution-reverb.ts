import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { choice, level, ranged, SPEAKER_LEVELS } from "./fields.ts";

/** What resampling can add to a response, at rates from 8 kHz up. */
const RESAMPLING_SECONDS = 0.005;

const fields = {
  mode: choice(["reverb", "filter"]),
  preDelay: ranged(0, 0, 1000, "ms"),
  inputSpread: ranged(0, 0, 180, "°"),
  outputSpread: ranged(180, 0, 180, "°"),
  frontLevel: level(0),
  ...SPEAKER_LEVELS,
  rearDelay: ranged(0, 0, 200, "ms"),
  dryLevel: level(-96.3, 24),
  wetLevel: level(0, 24),
};

function read(block: Uint8Array): PluginSettings | undefined {
  const layout: Layout = {
    preDelay: "f32",
    rearDelay: "f32",
    outputSpread: "f32",
    centerInputLevel: "f32",
    lfeInputLevel: "f32",
    ...(block.length >= 52 && { inputSpread: "f32" }),
    frontLevel: "f32",
    rearLevel: "f32",
    centerLevel: "f32",
    lfeLevel: "f32",
    dryLevel: "f32",
    wetLevel: "f32",
    mode: "u32",
    ...(block.length >= 56 && { inputThreshold: "f32" }),
    ...(block.length >= 57 && { blockSize: "u8" }),
  };
  const settings = readLayout(block, layout, fields);
  return settings && { inputSpread: 0, ...settings };
}

export const convolutionReverb: PluginDefinition = {
  pluginType: 0x007f0003,
  name: "convolutionReverb",
  label: "Wwise Convolution Reverb",
  role: "effect",
  fields,
  parameterIds: { 31: "wetLevel" },
  read,
  isNeutral: (bounds) => isAlways(bounds, "dryLevel", 0) && Number(bounds.highest.wetLevel) <= -96,
  // The response is not in the block: whoever supplies it adds its length.
  seconds: ({ highest }) => Number(highest.preDelay) / 1000 + RESAMPLING_SECONDS,
};
