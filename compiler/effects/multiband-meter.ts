import type { PluginSettings } from "../model/plugins.ts";
import type { Field, PluginDefinition, SettingBounds } from "./definition.ts";
import { frequency, ranged } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { meter } from "./meter.ts";

type Bounds = SettingBounds<PluginSettings>;

/** The first is the whole spectrum. */
const BANDS = ["band0", "band1", "band2", "band3", "band4"];
/** A Meter's settings that each band has, in the order in which a Meter stores them. */
const LEVELS = ["parameter", "attack", "hold", "release", "min", "max"];
/** The other bands' default ends: a frequency, and the sections of its filter. */
const EDGES = [
  { low: [20, 0], high: [200, 2] },
  { low: [200, 2], high: [400, 2] },
  { low: [400, 2], high: [800, 2] },
  { low: [800, 2], high: [16000, 0] },
];

function keyOf(band: string, setting: string): string {
  return band + setting[0].toUpperCase() + setting.slice(1);
}

function bandFields(band: string, index: number): Record<string, Field> {
  const levels = Object.fromEntries(LEVELS.map((key) => [keyOf(band, key), meter.fields[key]]));
  if (!index) return levels;
  const { low, high } = EDGES[index - 1];
  return {
    ...levels,
    [`${band}On`]: { default: true },
    [`${band}LowFrequency`]: frequency(low[0]),
    [`${band}LowSections`]: ranged(low[1], 0, 4),
    [`${band}HighFrequency`]: frequency(high[0]),
    [`${band}HighSections`]: ranged(high[1], 0, 4),
  };
}

const fields: Record<string, Field> = Object.assign({}, ...BANDS.map(bandFields), {
  mode: { default: "rms", choices: ["peak", "rms"] },
  scope: meter.fields.scope,
  infiniteHold: meter.fields.infiniteHold,
  applyDownstreamVolume: meter.fields.applyDownstreamVolume,
});

const LAYOUT: Layout = Object.assign(
  {
    mode: "u8",
    scope: "u8",
    mixdownConfiguration: "u32",
    applyDownstreamVolume: "u8",
    infiniteHold: "u8",
  },
  ...BANDS.flatMap((band) =>
    LEVELS.map((key) => ({ [keyOf(band, key)]: key === "parameter" ? "u32" : "f32" })),
  ),
  ...BANDS.map((band) => ({
    [`${band}On`]: "u8",
    [`${band}LowSections`]: "u8",
    [`${band}HighSections`]: "u8",
    [`${band}LowFrequency`]: "f32",
    [`${band}HighFrequency`]: "f32",
  })),
);

/** The bands that write a game parameter. */
function writers({ highest }: Bounds): string[] {
  const isOn = (band: string): boolean => band === BANDS[0] || Boolean(highest[`${band}On`]);
  return BANDS.filter((band) => highest[`${band}Parameter`] && isOn(band));
}

/** One band, as the Meter that it is. */
function asMeter(bounds: Bounds, band: string): Bounds {
  const rename = (settings: PluginSettings): PluginSettings => ({
    ...settings,
    ...Object.fromEntries(LEVELS.map((key) => [key, settings[keyOf(band, key)]])),
  });
  return { ...bounds, lowest: rename(bounds.lowest), highest: rename(bounds.highest) };
}

export const multibandMeter: PluginDefinition = {
  pluginType: 0x00c40003,
  name: "multibandMeter",
  label: "Wwise Multiband Meter",
  role: "effect",
  fields,
  parameterIds: {},
  read: (block) => readLayout(block, LAYOUT, fields),
  // The unit runs each band that names a parameter.
  unused: (bounds) =>
    Object.keys(fields).filter((key) => {
      const band = BANDS.find((name) => key.startsWith(name));
      return band && (key === `${band}On` || !writers(bounds).includes(band));
    }),
  isNeutral: (bounds) => !writers(bounds).length,
  seconds: (bounds) =>
    Math.max(0, ...writers(bounds).map((band) => meter.seconds(asMeter(bounds, band))!)),
};
