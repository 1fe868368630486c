import type { PluginDefinition } from "./definition.ts";
import { rmsDynamicsDefinition } from "./dynamics.ts";

export const compressor: PluginDefinition = {
  pluginType: 0x006c0003,
  name: "compressor",
  label: "Wwise Compressor",
  ...rmsDynamicsDefinition({ threshold: 0, ratio: 1.5, release: 0.1 }, "keyedCompressor"),
};
