import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { ranged } from "./fields.ts";

const MODES = ["classic", "transientPreserving"];

const fields = {
  windowSize: ranged(2048, 256, 8192, "frames"),
  stretch: ranged(100, 25, 1600, "%"),
  stretchRandom: ranged(0, 0, 200, "%"),
  pitch: ranged(0, -4800, 4800, "cents"),
  pitchRandom: ranged(0, 0, 4800, "cents"),
  outputGain: ranged(0, -24, 24, "dB"),
  stretchMode: { default: "classic", choices: MODES },
};

const TIMING: Layout = { windowSize: "u32", stretch: "f32", stretchRandom: "f32" };
/** Before Wwise 2022.1. */
const OLD_LAYOUT: Layout = { ...TIMING, outputGain: "f32" };
const LAYOUT: Layout = {
  ...TIMING,
  pitch: "f32",
  pitchRandom: "f32",
  outputGain: "f32",
  quality: "f32",
  choices: "u32",
};

function read(block: Uint8Array): PluginSettings | undefined {
  const stored = readLayout(block, LAYOUT, fields) ?? readLayout(block, OLD_LAYOUT, fields);
  if (!stored) return undefined;
  // The mode and the stereo processing share four bytes, in an unknown order. Both are 0 by default,
  // and the editor offers the second only in the transient-preserving mode.
  const { choices, ...settings } = stored;
  return { pitch: 0, pitchRandom: 0, ...settings, stretchMode: MODES[choices ? 1 : 0] };
}

export const timeStretch: PluginDefinition = {
  pluginType: 0x00820003,
  name: "timeStretch",
  label: "Wwise Time Stretch",
  role: "effect",
  fields,
  parameterIds: {},
  read,
  unused: (bounds) => (isAlways(bounds, "stretchMode", "classic") ? ["stretchMode"] : []),
  isNeutral: (bounds) =>
    isAlways(bounds, "stretch", 100) &&
    ["stretchRandom", "pitch", "pitchRandom", "outputGain"].every((key) =>
      isAlways(bounds, key, 0),
    ),
  seconds: () => 0,
  stretch: ({ highest }) =>
    Math.min(1600, Number(highest.stretch) + Number(highest.stretchRandom)) / 100,
};
