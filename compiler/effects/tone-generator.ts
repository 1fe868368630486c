import { isAlways } from "./bounds.ts";
import type { PluginDefinition } from "./definition.ts";
import { type Layout, layoutSize, readLayout } from "./layout.ts";
import { choice, frequency, level, ranged } from "./fields.ts";
import { muteLfe } from "./sine.ts";

const TIMES = ["attack", "decay", "sustainTime", "release"];
const RANDOMS = ["startRandomMin", "startRandomMax", "stopRandomMin", "stopRandomMax"];

const fields = {
  gain: level(-12),
  startFrequency: frequency(1000),
  stopFrequency: frequency(1000),
  startRandomMin: ranged(0, -12000, 0, "Hz"),
  startRandomMax: ranged(0, 0, 12000, "Hz"),
  sweep: { default: false },
  sweepType: choice(["linear", "logarithmic"]),
  stopRandomMin: ranged(0, -12000, 0, "Hz"),
  stopRandomMax: ranged(0, 0, 12000, "Hz"),
  waveform: choice(["sine", "triangle", "square", "saw", "whiteNoise", "pinkNoise"]),
  mode: choice(["fixed", "envelope"]),
  duration: ranged(1, 0.001, 3600, "s"),
  attack: ranged(0, 0, 3600, "s"),
  decay: ranged(0, 0, 3600, "s"),
  sustainTime: ranged(1, 0, 3600, "s"),
  sustainLevel: level(-12),
  release: ranged(0, 0, 3600, "s"),
};

const LAYOUT: Layout = {
  gain: "f32",
  startFrequency: "f32",
  stopFrequency: "f32",
  startRandomMin: "f32",
  startRandomMax: "f32",
  sweep: "u8",
  sweepType: "u32",
  stopRandomMin: "f32",
  stopRandomMax: "f32",
  waveform: "u32",
  mode: "u32",
  duration: "f32",
  attack: "f32",
  decay: "f32",
  sustainTime: "f32",
  sustainLevel: "f32",
  release: "f32",
};

export const toneGenerator: PluginDefinition = {
  pluginType: 0x00660002,
  name: "toneGenerator",
  label: "Wwise Tone Generator",
  role: "source",
  fields,
  parameterIds: {},
  read(block) {
    const hasMask = block.length > layoutSize(LAYOUT);
    return muteLfe(readLayout(block, hasMask ? { ...LAYOUT, channelMask: "u32" } : LAYOUT, fields));
  },
  unused: (bounds) => [
    ...RANDOMS.filter((key) => isAlways(bounds, key, 0)),
    ...(bounds.highest.sweep
      ? []
      : ["sweepType", "stopFrequency", "stopRandomMin", "stopRandomMax"]),
    ...(isAlways(bounds, "mode", "fixed") ? [...TIMES, "sustainLevel"] : []),
    ...(isAlways(bounds, "mode", "envelope") ? ["duration"] : []),
  ],
  seconds({ lowest, highest }) {
    const shaped = TIMES.reduce((seconds, key) => seconds + Number(highest[key]), 0);
    if (lowest.mode === "envelope") return shaped;
    return Math.max(Number(highest.duration), highest.mode === "envelope" ? shaped : 0);
  },
};
