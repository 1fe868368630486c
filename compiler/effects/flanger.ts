import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, percent } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { LFO_LAYOUT, lfoFields } from "./lfo.ts";
import { LINE_ROUNDING, LONGEST_FRAME } from "./loop-tail.ts";

const fields: Record<string, Field> = {
  delay: { default: 5, min: 0.2, max: 100, unit: "ms" },
  blend: { default: 1, min: 0, max: 1 },
  feedForward: { default: 1, min: -1, max: 1 },
  feedback: { default: 0, min: -1, max: 1 },
  ...lfoFields(50),
  outputGain: OUTPUT_GAIN,
  wetDryMix: percent(100),
  lfoOn: { default: true },
  processCenter: { default: false },
  processLfe: { default: false },
};

const LAYOUT: Layout = {
  delay: "f32",
  blend: "f32",
  feedForward: "f32",
  feedback: "f32",
  ...LFO_LAYOUT,
  outputGain: "f32",
  wetDryMix: "f32",
  lfoOn: "u8",
  processCenter: "u8",
  processLfe: "u8",
};

export const flanger: PluginDefinition = {
  pluginType: 0x007d0003,
  name: "flanger",
  label: "Wwise Flanger",
  role: "effect",
  fields,
  parameterIds: { 1: "wetDryMix", 9: "frequency", 10: "depth" },
  read: (block) => readLayout(block, LAYOUT, fields),
  isNeutral: (bounds) => isAlways(bounds, "wetDryMix", 0) && isAlways(bounds, "outputGain", 0),
  seconds({ highest }) {
    const depth = highest.lfoOn ? Number(highest.depth) / 100 : 0;
    return (Number(highest.delay) / 1000 + LINE_ROUNDING) * (1 + depth) + LONGEST_FRAME;
  },
};
