import type { PluginDefinition } from "./definition.ts";
import { readLayout } from "./layout.ts";
import { level } from "./fields.ts";

const fields = { gain: level(-12) };

export const audioInput: PluginDefinition = {
  pluginType: 0x00c80002,
  name: "audioInput",
  label: "Wwise Audio Input",
  role: "source",
  fields,
  parameterIds: {},
  read: (block) => readLayout(block, { gain: "f32" }, fields),
  seconds: () => null,
};
