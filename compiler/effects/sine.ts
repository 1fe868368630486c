import type { PluginSettings } from "../model/plugins.ts";
import type { PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { frequency, level, ranged } from "./fields.ts";

const LFE_ONLY = 8;
export const LFE_ONLY_GAIN = "lfeOnlyGain";

const fields = {
  frequency: frequency(440),
  gain: level(-12),
  duration: ranged(1, 0.001, 3600, "s"),
};

const LAYOUT: Layout = { frequency: "f32", gain: "f32", duration: "f32", channelMask: "u32" };

/** A tone that is sent only to the subwoofer keeps its length, and has its gain only in surround. */
export function muteLfe(settings: PluginSettings | undefined): PluginSettings | undefined {
  return settings?.channelMask === LFE_ONLY
    ? { ...settings, gain: -96.3, [LFE_ONLY_GAIN]: settings.gain }
    : settings;
}

export const sine: PluginDefinition = {
  pluginType: 0x00640002,
  name: "sine",
  label: "Wwise Sine",
  role: "source",
  fields,
  parameterIds: {},
  read: (block) => muteLfe(readLayout(block, LAYOUT, fields)),
  seconds: ({ highest }) => Number(highest.duration),
};
