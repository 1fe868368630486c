import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition, SettingBounds } from "./definition.ts";
import { type Layout, layoutSize, readLayout } from "./layout.ts";
import { frequency, level, ranged, SPEAKER_LEVELS } from "./fields.ts";
import { LONGEST_FRAME } from "./loop-tail.ts";

const FILTERS = ["filter1", "filter2", "filter3"];
const TYPES = ["lowShelf", "peaking", "highShelf"];
/** Eleven constants of Wwise's own algorithm end the block. Its editor does not show them. */
const TUNING_BYTES = 44;

function forFilters<Value>(
  make: (filter: string, index: number) => Record<string, Value>,
): Record<string, Value> {
  return Object.assign({}, ...FILTERS.map(make));
}

const fields: Record<string, Field> = {
  decayTime: ranged(1.2, 0.2, 10, "s"),
  hfDamping: ranged(2.25, 0.5, 10),
  diffusion: ranged(100, 0, 100, "%"),
  stereoWidth: ranged(180, 0, 180, "°"),
  frontLevel: level(0),
  ...SPEAKER_LEVELS,
  earlyRearDelay: ranged(0, 0, 100, "ms"),
  dryLevel: level(-96.3),
  earlyLevel: level(-20),
  reverbLevel: level(-20),
  earlyOn: { default: true },
  earlyPattern: ranged(23, 0, 30),
  preDelay: ranged(25, 0, 1000, "ms"),
  roomSize: ranged(0, -100, 100),
  density: ranged(80, 0, 100, "%"),
  roomShape: ranged(100, 0, 100, "%"),
  quality: ranged(8, 2, 16),
  toneOn: { default: false },
  ...forFilters<Field>((filter, index) => ({
    [`${filter}Position`]: { default: "both", choices: ["off", "early", "reverb", "both"] },
    [`${filter}Type`]: { default: TYPES[index], choices: TYPES },
    [`${filter}Gain`]: ranged(0, -32, 32, "dB"),
    [`${filter}Frequency`]: frequency(100 * 10 ** index),
    [`${filter}Q`]: ranged(1, 0.1, 10),
  })),
};

const LAYOUT: Layout = {
  decayTime: "f32",
  hfDamping: "f32",
  diffusion: "f32",
  stereoWidth: "f32",
  ...forFilters<"f32">((filter) => ({
    [`${filter}Gain`]: "f32",
    [`${filter}Frequency`]: "f32",
    [`${filter}Q`]: "f32",
  })),
  frontLevel: "f32",
  rearLevel: "f32",
  centerLevel: "f32",
  lfeLevel: "f32",
  dryLevel: "f32",
  earlyLevel: "f32",
  reverbLevel: "f32",
  earlyOn: "u8",
  earlyPattern: "u32",
  preDelay: "f32",
  roomSize: "f32",
  earlyRearDelay: "f32",
  density: "f32",
  roomShape: "f32",
  quality: "u32",
  toneOn: "u8",
  ...forFilters<"u32">((filter) => ({ [`${filter}Position`]: "u32", [`${filter}Type`]: "u32" })),
  centerInputLevel: "f32",
  lfeInputLevel: "f32",
};

function isHeard(bounds: SettingBounds<PluginSettings>, filter: string): boolean {
  return (
    Boolean(bounds.highest.toneOn) &&
    !isAlways(bounds, `${filter}Position`, "off") &&
    !isAlways(bounds, `${filter}Gain`, 0)
  );
}

export const roomVerb: PluginDefinition = {
  pluginType: 0x00760003,
  name: "roomVerb",
  label: "Wwise RoomVerb",
  role: "effect",
  fields,
  parameterIds: {
    1: "preDelay",
    10: "decayTime",
    11: "hfDamping",
    15: "diffusion",
    16: "stereoWidth",
    23: "filter1Gain",
    28: "filter2Gain",
    33: "filter3Gain",
    50: "frontLevel",
    51: "rearLevel",
    52: "centerLevel",
    53: "lfeLevel",
    60: "dryLevel",
    61: "earlyLevel",
    62: "reverbLevel",
  },
  read: (block) =>
    block.length === layoutSize(LAYOUT) + TUNING_BYTES
      ? readLayout(block.subarray(0, -TUNING_BYTES), LAYOUT, fields)
      : undefined,
  unused: (bounds) =>
    Object.keys(fields).filter(
      (key) =>
        (key === "frontLevel" && isAlways(bounds, key, 0)) ||
        FILTERS.some((filter) => key.startsWith(filter) && !isHeard(bounds, filter)),
    ),
  isNeutral: (bounds) =>
    isAlways(bounds, "dryLevel", 0) &&
    Number(bounds.highest.reverbLevel) <= -96 &&
    (!bounds.highest.earlyOn || Number(bounds.highest.earlyLevel) <= -96),
  seconds: ({ highest }) =>
    Number(highest.preDelay) / 1000 + Number(highest.decayTime) + LONGEST_FRAME,
};
