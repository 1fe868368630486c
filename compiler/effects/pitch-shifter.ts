import type { PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { choice, level, ranged } from "./fields.ts";
import { LINE_ROUNDING } from "./loop-tail.ts";
import {
  filterFields,
  filterLayout,
  INPUTS,
  isOnlyDry,
  ringSeconds,
  unusedFilterSettings,
} from "./shift.ts";

const fields = {
  input: choice(INPUTS.slice(0, -1)),
  dryLevel: level(-96, 24, -96),
  wetLevel: level(0, 24, -96),
  delayTime: ranged(50, 10, 400, "ms"),
  pitch: ranged(0, -2400, 2400, "cents"),
  delayDry: { default: false },
  processLfe: { default: false },
  ...filterFields("filter"),
};

const LAYOUT: Layout = {
  input: "u32",
  dryLevel: "f32",
  wetLevel: "f32",
  delayTime: "f32",
  processLfe: "u8",
  delayDry: "u8",
  pitch: "f32",
  ...filterLayout("filter"),
};

export const pitchShifter: PluginDefinition = {
  pluginType: 0x00880003,
  name: "pitchShifter",
  label: "Wwise Pitch Shifter",
  role: "effect",
  fields,
  parameterIds: { 6: "pitch" },
  read: (block) => readLayout(block, LAYOUT, fields),
  unused: (bounds) => unusedFilterSettings(bounds, "filter"),
  isNeutral: isOnlyDry,
  seconds: (bounds) =>
    Number(bounds.highest.delayTime) / 1000 + LINE_ROUNDING + ringSeconds(bounds, "filter"),
};
