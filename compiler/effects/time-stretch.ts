import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { PluginDefinition } from "./definition.ts";
import { readLayout } from "./layout.ts";
import { ranged } from "./fields.ts";

const fields = {
  windowSize: ranged(2048, 256, 8192, "frames"),
  stretch: ranged(100, 25, 1600, "%"),
  stretchRandom: ranged(0, 0, 200, "%"),
  pitch: ranged(0, -4800, 4800, "cents"),
  pitchRandom: ranged(0, 0, 4800, "cents"),
  outputGain: ranged(0, -24, 24, "dB"),
};

const UNPLACED = { stretchRandom: 0, pitch: 0, pitchRandom: 0, outputGain: 0 };

/**
 * Only the window, the stretch and the quality have been located. The other settings are 0 by
 * default, in an unknown order, so a block that sets any of them is not understood.
 */
function read(block: Uint8Array): PluginSettings | undefined {
  const unplaced = [...block.subarray(8, 24), ...block.subarray(28)];
  if (block.length !== 32 || unplaced.some((byte) => byte !== 0)) return undefined;
  const placed = readLayout(block.subarray(0, 8), { windowSize: "u32", stretch: "f32" }, fields);
  return { ...placed, ...UNPLACED };
}

export const timeStretch: PluginDefinition = {
  pluginType: 0x00820003,
  name: "timeStretch",
  label: "Wwise Time Stretch",
  role: "effect",
  fields,
  parameterIds: {},
  read,
  isNeutral: (bounds) =>
    isAlways(bounds, "stretch", 100) &&
    Object.keys(UNPLACED).every((key) => isAlways(bounds, key, 0)),
  seconds: () => 0,
  stretch: ({ highest }) =>
    Math.min(1600, Number(highest.stretch) + Number(highest.stretchRandom)) / 100,
};
