import type { PluginRow, PluginSettings } from "../model/plugins.ts";
import type { Cursor } from "../read/bank/cursor.ts";
import { airSeconds, automated, DEFLECTOR_COLUMNS, HEADER, PLACE_COLUMNS } from "./air.ts";
import { placeAt, readAirBlock, SHIFT_FIELDS, SHIFT_IDS } from "./air.ts";
import { timeFields, unusedAirSettings } from "./air.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { choice, ranged } from "./fields.ts";
import type { Layout } from "./layout.ts";

/** The speed curve that a new Woosh has. */
const SWING = [
  { time: 0, value: 0 },
  { time: 0.25, value: 100 },
  { time: 0.5, value: 0 },
];

const fields: Record<string, Field> = {
  ...timeFields(0.5),
  attenuationOn: { default: true },
  minDistance: ranged(10, 1, 100, "%"),
  rollOff: ranged(1, 0, 4),
  dynamicRange: ranged(1, 0, 1),
  noiseColor: choice(["white", "pink", "red", "purple"]),
  oversampling: ranged(1, 1, 8),
  pointTimeRandom: ranged(0.5, 0, 1),
  pointSpeedRandom: ranged(10, 0, 50),
  ...automated("speed", ranged(0, -50, 50), 50, 100, SWING),
  ...SHIFT_FIELDS,
  deflectors: {
    default: [{ frequency: 440, q: 10, gain: 0 }],
    columns: { ...DEFLECTOR_COLUMNS, anchor: { default: false } },
  },
  path: { default: [], columns: PLACE_COLUMNS },
};

const ids = { 0: "speed", ...SHIFT_IDS };

const header: Layout = {
  ...HEADER,
  noiseColor: "u16",
  pointTimeRandom: "f32",
  pointSpeedRandom: "f32",
  attenuationOn: "u8",
  oversampling: "u16",
};

/** Sections are worked out, by Wwise for a bank and by us for a project, and agree this far. */
export function wooshDeflector(values: number[], isAnchor: boolean): PluginRow {
  const [frequency, q, gain] = values.map((value) => Number(value.toFixed(2)) + 0);
  return { frequency, q, gain, ...(isAnchor && { anchor: true }) };
}

/** The distances along it are stored too, and follow from its points. */
function readPath(cursor: Cursor): PluginRow[] {
  const count = cursor.u16();
  cursor.skip(4);
  return cursor.list(count, () => {
    cursor.skip(4);
    return placeAt(100 * cursor.f32(), 100 * cursor.f32());
  });
}

function read(block: Uint8Array): PluginSettings | undefined {
  return readAirBlock(block, { header, fields, ids }, (cursor, readCurves) => {
    const anchor = cursor.i16();
    const deflectors = cursor.list(cursor.u16(), (index) =>
      wooshDeflector([cursor.f32(), cursor.f32(), cursor.f32()], index === anchor),
    );
    return { deflectors, ...readCurves(), path: readPath(cursor) };
  });
}

export const woosh: PluginDefinition = {
  pluginType: 0x00780002,
  name: "woosh",
  label: "SoundSeed Air Woosh",
  role: "source",
  fields,
  parameterIds: ids,
  read,
  unused: unusedAirSettings,
  seconds: airSeconds,
};
