import { isAlways } from "./bounds.ts";
import type { PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, PROCESS_LFE } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { LFO_LAYOUT, lfoFields } from "./lfo.ts";

const fields = {
  ...lfoFields(100),
  outputGain: OUTPUT_GAIN,
  processCenter: { default: true },
  ...PROCESS_LFE,
};
const LAYOUT: Layout = { ...LFO_LAYOUT, outputGain: "f32", processCenter: "u8", processLfe: "u8" };

export const tremolo: PluginDefinition = {
  pluginType: 0x00830003,
  name: "tremolo",
  label: "Wwise Tremolo",
  role: "effect",
  fields,
  parameterIds: { 1: "depth", 2: "frequency" },
  read: (block) => readLayout(block, LAYOUT, fields),
  isNeutral: (bounds) => isAlways(bounds, "depth", 0) && isAlways(bounds, "outputGain", 0),
  seconds: () => 0,
};
