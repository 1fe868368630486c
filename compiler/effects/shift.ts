import type { PluginSettings } from "../model/plugins.ts";
import { BAND_TYPES, filterSeconds } from "./bands.ts";
import { isAlways } from "./bounds.ts";
import type { Field, SettingBounds } from "./definition.ts";
import type { Layout } from "./layout.ts";
import { choice, frequency, ranged } from "./fields.ts";

// What Harmonizer and Pitch Shifter share.

type Bounds = SettingBounds<PluginSettings>;

export const INPUTS = ["all", "center", "stereo", "threeChannels", "quad", "fiveChannels", "left"];

export function filterFields(name: string): Record<string, Field> {
  return {
    [`${name}Type`]: choice(["none", ...BAND_TYPES]),
    [`${name}Gain`]: ranged(0, -24, 24, "dB"),
    [`${name}Frequency`]: frequency(1000),
    [`${name}Q`]: ranged(1, 0.1, 20),
  };
}

export function filterLayout(name: string): Layout {
  return {
    [`${name}Type`]: "u32",
    [`${name}Gain`]: "f32",
    [`${name}Frequency`]: "f32",
    [`${name}Q`]: "f32",
  };
}

export function unusedFilterSettings(bounds: Bounds, name: string): string[] {
  return isAlways(bounds, `${name}Type`, "none") ? Object.keys(filterLayout(name)) : [];
}

export function ringSeconds(bounds: Bounds, name: string): number {
  return (bounds.highest[`${name}Type`] ?? "none") === "none" ? 0 : filterSeconds(bounds, name);
}

export function isOnlyDry(bounds: Bounds): boolean {
  const { delayDry, wetLevel } = bounds.highest;
  return isAlways(bounds, "dryLevel", 0) && !delayDry && Number(wetLevel) <= -96;
}
