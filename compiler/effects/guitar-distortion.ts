import {
  BAND_TYPES,
  bandIds,
  bandLayout,
  bandSeconds,
  isBandHeard,
  unusedBandSettings,
} from "./bands.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, percent } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { LONGEST_FRAME } from "./loop-tail.ts";

const PRE = ["pre1", "pre2", "pre3"];
const POST = ["post1", "post2", "post3"];
const BANDS = [...PRE, ...POST];
const OVERSAMPLING_SECONDS = 32 * LONGEST_FRAME;

function bandFields(band: string): Record<string, Field> {
  return {
    [`${band}Type`]: { default: "lowShelf", choices: BAND_TYPES },
    [`${band}Gain`]: { default: 0, min: -48, max: 48, unit: "dB" },
    [`${band}Frequency`]: { default: 1000, min: 20, max: 20000, unit: "Hz" },
    [`${band}Q`]: { default: 1, min: 0.1, max: 20 },
    [`${band}On`]: { default: false },
  };
}

const fields: Record<string, Field> = Object.assign({}, ...BANDS.map(bandFields), {
  type: { default: "none", choices: ["none", "overdrive", "heavy", "fuzz", "clip"] },
  drive: percent(50),
  tone: percent(50),
  rectification: percent(0),
  outputGain: OUTPUT_GAIN,
  wetDryMix: percent(100),
});

const LAYOUT: Layout = {
  ...bandLayout(BANDS),
  type: "u32",
  drive: "f32",
  tone: "f32",
  rectification: "f32",
  outputGain: "f32",
  wetDryMix: "f32",
};

export const guitarDistortion: PluginDefinition = {
  pluginType: 0x007e0003,
  name: "guitarDistortion",
  label: "Wwise Guitar Distortion",
  role: "effect",
  fields,
  parameterIds: {
    ...bandIds(BANDS, 10),
    60: "type",
    61: "drive",
    62: "tone",
    63: "rectification",
    64: "outputGain",
    65: "wetDryMix",
  },
  read: (block) => readLayout(block, LAYOUT, fields),
  unused: (bounds) => BANDS.flatMap((band) => unusedBandSettings(bounds, band)),
  isNeutral(bounds) {
    const clean =
      isAlways(bounds, "type", "none") &&
      isAlways(bounds, "rectification", 0) &&
      !BANDS.some((band) => isBandHeard(bounds, band));
    return (clean || isAlways(bounds, "wetDryMix", 0)) && isAlways(bounds, "outputGain", 0);
  },
  // Drive lifts what the first bands leave behind, so they must fall twice as far.
  seconds: (bounds) =>
    2 * bandSeconds(bounds, PRE) + OVERSAMPLING_SECONDS + bandSeconds(bounds, POST),
};
