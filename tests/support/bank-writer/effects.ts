import { f32, join, u32, u8 } from "./bytes.ts";
import type { PluginSpec } from "./spec/common.ts";

/** The gain is parameter 0. */
export function gain(decibels: number, lfeDecibels = 0): PluginSpec {
  return {
    pluginType: 0x008b0003,
    block: f32(decibels, lfeDecibels),
    baseValues: { 0: decibels, 1: lfeDecibels },
  };
}

const BAND_TYPES = [
  "lowPass",
  "highPass",
  "bandPass",
  "notch",
  "lowShelf",
  "highShelf",
  "peaking",
] as const;

export interface EqBand {
  type: (typeof BAND_TYPES)[number];
  frequency: number;
  gain?: number;
  q?: number;
  enabled?: boolean;
}

const UNUSED_BANDS: EqBand[] = [
  { type: "lowShelf", frequency: 100, enabled: false },
  { type: "peaking", frequency: 1000, enabled: false },
  { type: "highShelf", frequency: 12_000, enabled: false },
];

/**
 * Up to three bands; the rest are off. Band n (from 0) has parameters 5n to 5n + 4: type, gain,
 * frequency, Q and on. The output level is parameter 15.
 */
export function parametricEq(given: EqBand[], outputLevel = 0): PluginSpec {
  const bands = UNUSED_BANDS.map((unused, index) => ({
    gain: 0,
    q: 1,
    enabled: true,
    ...(given[index] ?? unused),
  }));
  const fields = bands.map((band) => [
    u32(BAND_TYPES.indexOf(band.type)),
    f32(band.gain, band.frequency, band.q),
    u8(band.enabled),
  ]);
  return {
    pluginType: 0x00690003,
    block: join([fields, f32(outputLevel), u8(true)]),
    baseValues: { 1: bands[0].gain, 6: bands[1].gain, 11: bands[2].gain, 15: outputLevel },
  };
}

/** Levels are in dB. `wet` is that of both the early reflections and the tail. */
export function roomVerb(dry: number, wet: number, decaySeconds = 0.5): PluginSpec {
  const block = join([
    f32(decaySeconds, 2, 100, 180, 0, 100, 1, 0, 1000, 1, 0, 10_000, 1, 0, 0, 0, 0, dry, wet, wet),
    [u8(1), u32(23), f32(25, 0, 0, 80, 100), u32(8), u8(0), u32(0, 0, 0, 1, 0, 2), f32(0, 0)],
    new Uint8Array(44),
  ]);
  return { pluginType: 0x00760003, block };
}
