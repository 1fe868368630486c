import type { PluginSettings } from "../model/plugins.ts";
import { BAND_TYPES, filterSeconds } from "./bands.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition, SettingBounds } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { gainOf, LINE_ROUNDING, loopSeconds } from "./loop-tail.ts";

function sideFields(side: string): Record<string, Field> {
  return {
    [`${side}Input`]: { default: "side", choices: ["side", "center", "sideAndCenter", "none"] },
    [`${side}Time`]: { default: 0.1, min: 0.03, max: 2, unit: "s" },
    [`${side}Feedback`]: { default: -12, min: -48, max: 0, unit: "dB" },
    [`${side}Crossfeed`]: { default: -12, min: -48, max: 0, unit: "dB" },
  };
}

const fields: Record<string, Field> = {
  ...sideFields("left"),
  ...sideFields("right"),
  filterType: { default: "none", choices: ["none", ...BAND_TYPES] },
  filterGain: { default: 0, min: -24, max: 24, unit: "dB" },
  filterFrequency: { default: 1000, min: 20, max: 20000, unit: "Hz" },
  filterQ: { default: 1, min: 0.1, max: 20 },
  dryLevel: { default: 0, min: -96, max: 24, unit: "dB" },
  wetLevel: { default: 0, min: -96, max: 24, unit: "dB" },
  frontRearBalance: { default: -100, min: -100, max: 100 },
  feedbackOn: { default: false },
  crossfeedOn: { default: false },
};

const LAYOUT: Layout = {
  leftInput: "u32",
  leftTime: "f32",
  leftFeedback: "f32",
  leftCrossfeed: "f32",
  rightInput: "u32",
  rightTime: "f32",
  rightFeedback: "f32",
  rightCrossfeed: "f32",
  filterType: "u32",
  filterGain: "f32",
  filterFrequency: "f32",
  filterQ: "f32",
  dryLevel: "f32",
  wetLevel: "f32",
  frontRearBalance: "f32",
  feedbackOn: "u8",
  crossfeedOn: "u8",
};

function seconds(bounds: SettingBounds<PluginSettings>): number | null {
  const { highest } = bounds;
  const gain = (key: string, on: unknown): number => (on ? gainOf(Number(highest[key])) : 0);
  if (gain("wetLevel", true) === 0) return 0;
  const left = gain("leftFeedback", highest.feedbackOn);
  const right = gain("rightFeedback", highest.feedbackOn);
  const across =
    gain("leftCrossfeed", highest.crossfeedOn) * gain("rightCrossfeed", highest.crossfeedOn);
  // The greater eigenvalue of the two coupled loops.
  const loopGain = (left + right + Math.sqrt((left - right) ** 2 + 4 * across)) / 2;
  const time = Math.max(Number(highest.leftTime), Number(highest.rightTime));
  const echoes = loopSeconds(time, loopGain);
  if (echoes === null) return null;
  const crossing = highest.crossfeedOn ? time + LINE_ROUNDING : 0;
  return echoes + crossing + (highest.filterType === "none" ? 0 : filterSeconds(bounds, "filter"));
}

export const stereoDelay: PluginDefinition = {
  pluginType: 0x00870003,
  name: "stereoDelay",
  label: "Wwise Stereo Delay",
  role: "effect",
  fields,
  parameterIds: { 2: "dryLevel", 3: "wetLevel" },
  read: (block) => readLayout(block, LAYOUT, fields),
  unused: ({ highest }) =>
    highest.filterType === "none" ? ["filterGain", "filterFrequency", "filterQ"] : [],
  isNeutral: (bounds) => isAlways(bounds, "dryLevel", 0) && isAlways(bounds, "wetLevel", -96),
  seconds,
};
