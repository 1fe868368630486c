import type { PluginDefinition } from "./definition.ts";
import { rmsDynamicsDefinition } from "./dynamics.ts";

export const expander: PluginDefinition = {
  pluginType: 0x006d0003,
  name: "expander",
  label: "Wwise Expander",
  ...rmsDynamicsDefinition({ threshold: -40, ratio: 3, release: 0.01 }, "keyedExpander"),
};
