import type { PluginDefinition } from "./definition.ts";
import { readLayout } from "./layout.ts";
import { ranged } from "./fields.ts";

const fields = {
  duration: ranged(1, 0.001, 3600, "s"),
  randomMin: ranged(0, -3600, 0, "s"),
  randomMax: ranged(0, 0, 3600, "s"),
};

export const silence: PluginDefinition = {
  pluginType: 0x00650002,
  name: "silence",
  label: "Wwise Silence",
  role: "source",
  fields,
  parameterIds: {},
  read: (block) =>
    readLayout(block, { duration: "f32", randomMin: "f32", randomMax: "f32" }, fields),
  seconds: ({ highest }) => Number(highest.duration) + Number(highest.randomMax),
};
