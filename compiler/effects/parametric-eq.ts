import type { PluginSettings } from "../model/plugins.ts";
import { bandIds, bandLayout, isBandDynamic, isBandHeard, unusedBandSettings } from "./bands.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, PROCESS_LFE, ranged } from "./fields.ts";
import { type Layout, layoutSize, readLayout } from "./layout.ts";
import { SIDECHAIN, unusedSidechain } from "./sidechain.ts";

const TYPES = [
  "lowPass",
  "highPass",
  "bandPass",
  "notch",
  "lowShelf",
  "highShelf",
  "peaking",
  "resonantLowPass",
  "resonantHighPass",
];
const BANDS = Array.from({ length: 8 }, (_, index) => `band${index + 1}`);
const FIRST_THREE = BANDS.slice(0, 3);
/** Of a dynamic band's attack and release, in seconds. */
const LONGEST_TIME = 2;

function bandFields(band: string, index: number): Record<string, Field> {
  const type = ["lowShelf", "peaking", "highShelf"][index] ?? "peaking";
  const frequency = [100, 1000, 12000][index] ?? 1000;
  return {
    [`${band}Type`]: { default: type, choices: TYPES },
    [`${band}Gain`]: { default: 0, min: -24, max: 24, unit: "dB" },
    [`${band}Frequency`]: { default: frequency, min: 20, max: 20000, unit: "Hz" },
    [`${band}Q`]: { default: 1, min: 0.025, max: 100 },
    [`${band}RollOff`]: { default: 12, min: 12, max: 48, unit: "dB/octave" },
    [`${band}On`]: { default: index < 3 },
    [`${band}Dynamic`]: { default: false },
    [`${band}Threshold`]: ranged(0, -60, 24, "dB"),
    [`${band}Range`]: ranged(0, -30, 30, "dB"),
    [`${band}Attack`]: ranged(0.1, 0, LONGEST_TIME, "s"),
    [`${band}Release`]: ranged(0.1, 0, LONGEST_TIME, "s"),
  };
}

const fields: Record<string, Field> = Object.assign({}, ...BANDS.map(bandFields), {
  outputGain: OUTPUT_GAIN,
  ...PROCESS_LFE,
  ...SIDECHAIN,
});

const THREE_BANDS: Layout = { ...bandLayout(FIRST_THREE), outputGain: "f32", processLfe: "u8" };

/** From bank version 172, this comes first and the bands follow. */
const HEADER: Layout = {
  outputGain: "f32",
  processLfe: "u8",
  sidechain: "u32",
  sidechainScope: "u8",
  count: "u8",
  enabled: "u32",
  dynamic: "u32",
};

/** Of this layout's parameter IDs, only the gains have been seen. */
const COUNTED_BAND_IDS: Record<number, string> = Object.fromEntries(
  BANDS.map((band, index) => [100 * (index + 1) + 3, `${band}Gain`]),
);

function stillLayout(band: string): Layout {
  return {
    [`${band}Type`]: "u8",
    [`${band}RollOff`]: "u8",
    [`${band}Frequency`]: "f32",
    [`${band}Gain`]: "f32",
    [`${band}Q`]: "f32",
  };
}

function dynamicLayout(band: string): Layout {
  return {
    [`${band}Threshold`]: "f32",
    [`${band}Range`]: "f32",
    [`${band}Attack`]: "f32",
    [`${band}Release`]: "f32",
  };
}

/** Wwise shows seconds and CUE4Parse says milliseconds. Any time past the longest settles it. */
function putTimesInSeconds(settings: PluginSettings): void {
  const times = Object.keys(settings).filter((key) => /(Attack|Release)$/.test(key));
  if (times.every((key) => Number(settings[key]) <= LONGEST_TIME)) return;
  for (const key of times) settings[key] = Number(settings[key]) / 1000;
}

function readCountedBands(block: Uint8Array): PluginSettings | undefined {
  const headerSize = layoutSize(HEADER);
  const header = readLayout(block.subarray(0, headerSize), HEADER, fields);
  if (!header || Number(header.count) > BANDS.length) return undefined;
  const { count, enabled, dynamic, ...shared } = header;
  const bands = BANDS.slice(0, Number(count));
  // If any band is dynamic, every band's dynamics follow.
  const layouts = [...bands.map(stillLayout), ...(dynamic ? bands.map(dynamicLayout) : [])];
  const settings = readLayout(block.subarray(headerSize), Object.assign({}, ...layouts), fields);
  if (!settings) return undefined;
  putTimesInSeconds(settings);
  for (const [index, band] of bands.entries()) {
    settings[`${band}On`] = Boolean(Number(enabled) & (1 << index));
    settings[`${band}Dynamic`] = Boolean(Number(dynamic) & (1 << index));
  }
  return { ...settings, ...shared };
}

export const parametricEq: PluginDefinition = {
  pluginType: 0x00690003,
  name: "parametricEq",
  label: "Wwise Parametric EQ",
  role: "effect",
  fields,
  parameterIds: { ...bandIds(FIRST_THREE, 5), 15: "outputGain" },
  otherParameterIds: (block) =>
    block.length === layoutSize(THREE_BANDS) ? undefined : COUNTED_BAND_IDS,
  read: (block) => readLayout(block, THREE_BANDS, fields) ?? readCountedBands(block),
  unused: (bounds) => [
    ...BANDS.flatMap((band) => unusedBandSettings(bounds, band)),
    ...(BANDS.some((band) => isBandDynamic(bounds, band))
      ? unusedSidechain(bounds)
      : Object.keys(SIDECHAIN)),
  ],
  variant: (settings) =>
    BANDS.some((band) => settings[`${band}Dynamic`]) ? "dynamicEq" : undefined,
  isNeutral: (bounds) =>
    isAlways(bounds, "outputGain", 0) && !BANDS.some((band) => isBandHeard(bounds, band)),
  seconds: () => 0,
};
