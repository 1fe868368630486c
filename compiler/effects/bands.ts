import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { SettingBounds } from "./definition.ts";
import type { Layout } from "./layout.ts";

type Bounds = SettingBounds<PluginSettings>;

/** As Guitar Distortion numbers them. Other effects put "none" first. */
export const BAND_TYPES = [
  "lowShelf",
  "peaking",
  "highShelf",
  "lowPass",
  "highPass",
  "bandPass",
  "notch",
] as const;

const WITH_GAIN = new Set<unknown>(["lowShelf", "peaking", "highShelf"]);
const WITHOUT_Q = new Set<unknown>(["lowShelf", "highShelf", "lowPass", "highPass"]);

/** Bands of 17 bytes each. A band's settings all start with its name. */
export function bandLayout(bands: string[]): Layout {
  const layouts = bands.map((band): Layout => ({
    [`${band}Type`]: "u32",
    [`${band}Gain`]: "f32",
    [`${band}Frequency`]: "f32",
    [`${band}Q`]: "f32",
    [`${band}On`]: "u8",
  }));
  return Object.assign({}, ...layouts);
}

/** A band's parameter IDs run in byte order, and each band starts `stride` after the last. */
export function bandIds(bands: string[], stride: number): Record<number, string> {
  return Object.fromEntries(
    bands.flatMap((band, index) =>
      Object.keys(bandLayout([band])).map((key, field) => [index * stride + field, key]),
    ),
  );
}

/** What a Parametric EQ's band has for its dynamics. */
const DYNAMICS = ["Dynamic", "Threshold", "Range", "Attack", "Release"];

/** Whether a level can ever move the band's gain. */
export function isBandDynamic(bounds: Bounds, band: string): boolean {
  const { highest } = bounds;
  const hasGain = WITH_GAIN.has(fixedType(bounds, band) ?? "peaking");
  const isOn = Boolean(highest[`${band}On`] && highest[`${band}Dynamic`]);
  return isOn && hasGain && !isAlways(bounds, `${band}Range`, 0);
}

/** Whether the band can ever change the sound. */
export function isBandHeard(bounds: Bounds, band: string): boolean {
  const flat = WITH_GAIN.has(fixedType(bounds, band)) && isAlways(bounds, `${band}Gain`, 0);
  return Boolean(bounds.highest[`${band}On`]) && (!flat || isBandDynamic(bounds, band));
}

/** All the settings of a band that is never heard, and of others those that their type ignores. */
export function unusedBandSettings(bounds: Bounds, band: string): string[] {
  if (!isBandHeard(bounds, band)) {
    return Object.keys(bounds.lowest).filter((key) => key.startsWith(band));
  }
  const type = fixedType(bounds, band);
  return [
    ...(type && !WITH_GAIN.has(type) ? [`${band}Gain`] : []),
    ...(WITHOUT_Q.has(type) ? [`${band}Q`] : []),
    ...(isAlways(bounds, `${band}RollOff`, 12) ? [`${band}RollOff`] : []),
    ...(isBandDynamic(bounds, band) ? [] : DYNAMICS.map((suffix) => band + suffix)),
  ];
}

/** An upper bound on how long the bands ring, one after another. */
export function bandSeconds(bounds: Bounds, bands: string[]): number {
  return bands
    .filter((band) => isBandHeard(bounds, band))
    .reduce((seconds, band) => seconds + filterSeconds(bounds, band), 0);
}

/** An upper bound on how long a filter rings, at any sample rate from 8 kHz up. */
export function filterSeconds(bounds: Bounds, name: string): number {
  const lowest = (field: string): number => Number(bounds.lowest[name + field] ?? 0);
  const highest = (field: string): number => Number(bounds.highest[name + field] ?? 0);
  const type = fixedType(bounds, name);
  // Close under Nyquist a filter rings like a low one: at worst like one at 1% of the rate.
  const frequency = Math.min(lowest("Frequency"), highest("Frequency") > 1000 ? 80 : Infinity);
  const damping = WITHOUT_Q.has(type) ? 0.7 : Math.min(0.5 / highest("Q"), lowest("Q"));
  const decibels = type && !WITH_GAIN.has(type) ? 0 : Math.max(highest("Gain"), -lowest("Gain"));
  // Steeper slopes add sections, and sharpen them.
  const sections = Math.max(1, Math.round(highest("RollOff") / 12));
  const timeConstants = 18;
  const decayRate = (1.5 * Math.PI * frequency * damping) / 10 ** (decibels / 40);
  return (timeConstants * sections ** 2) / decayRate;
}

function fixedType({ lowest, highest }: Bounds, band: string): unknown {
  return lowest[`${band}Type`] === highest[`${band}Type`] ? lowest[`${band}Type`] : undefined;
}
