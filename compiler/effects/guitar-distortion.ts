import { BAND_TYPES, bandIds, bandLayout, bandSeconds, unusedBandSettings } from "./bands.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, percent } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";

const PRE = ["pre1", "pre2", "pre3"];
const POST = ["post1", "post2", "post3"];
const BANDS = [...PRE, ...POST];
/** The ringing of its 40 Hz DC blocker, which also keeps it from ever being neutral. */
const DC_BLOCKER_SECONDS = 0.042;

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
  // Drive lifts what the first bands leave behind, so they must fall twice as far.
  seconds: (bounds) =>
    2 * bandSeconds(bounds, PRE) + DC_BLOCKER_SECONDS + bandSeconds(bounds, POST),
};
