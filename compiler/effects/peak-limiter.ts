import type { PluginDefinition } from "./definition.ts";
import { dynamicsDefinition } from "./dynamics.ts";
import { LONGEST_FRAME } from "./loop-tail.ts";

export const peakLimiter: PluginDefinition = {
  pluginType: 0x006e0003,
  name: "peakLimiter",
  label: "Wwise Peak Limiter",
  ...dynamicsDefinition({ threshold: 0, ratio: 10, release: 0.1 }, "lookAhead", {
    lookAhead: { default: 0.01, min: 0.001, max: 0.02, unit: "s" },
    release: { default: 0.1, min: 0.001, max: 0.5, unit: "s" },
  }),
  seconds: ({ highest }) => Number(highest.lookAhead) + LONGEST_FRAME,
};
