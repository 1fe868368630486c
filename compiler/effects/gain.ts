import { isAlways } from "./bounds.ts";
import { level } from "./fields.ts";
import type { PluginDefinition } from "./definition.ts";
import { readLayout } from "./layout.ts";

const fields = { gain: level(0, 24), lfeGain: level(0, 24) };

export const gain: PluginDefinition = {
  pluginType: 0x008b0003,
  name: "gain",
  label: "Wwise Gain",
  role: "effect",
  fields,
  parameterIds: { 0: "gain", 1: "lfeGain" },
  read: (block) => readLayout(block, { gain: "f32", lfeGain: "f32" }, fields),
  isNeutral: (bounds) => isAlways(bounds, "gain", 0) && isAlways(bounds, "lfeGain", 0),
  seconds: () => 0,
};
