import type { PluginRow, PluginSettings } from "../model/plugins.ts";
import type { Cursor } from "../read/bank/cursor.ts";
import { airSeconds, automated, DEFLECTOR_COLUMNS, HEADER, PLACE_COLUMNS } from "./air.ts";
import { placeAt, readAirBlock, SHIFT_FIELDS, SHIFT_IDS } from "./air.ts";
import { timeFields, unusedAirSettings } from "./air.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { ranged } from "./fields.ts";

const fields: Record<string, Field> = {
  ...timeFields(10),
  minDistance: ranged(5, 0.1, 50),
  maxDistance: ranged(10, 1, 100),
  rollOff: ranged(1, 0, 4),
  dynamicRange: ranged(0.5, 0, 1),
  ...automated("speed", ranged(0, -2400, 2400, "cents"), 2400, 4800),
  ...automated("direction", ranged(0, -180, 180, "°"), 180, 360),
  ...automated("variability", ranged(0.25, 0, 1), 0.5, 1),
  ...automated("gustiness", ranged(0.5, 0, 1), 0.5, 1),
  ...SHIFT_FIELDS,
  deflectors: {
    default: [{ x: 0, y: 0, frequency: 440, q: 10, gain: 0 }],
    columns: { ...PLACE_COLUMNS, ...DEFLECTOR_COLUMNS },
  },
};

const ids = { 0: "speed", 3: "direction", 6: "variability", 9: "gustiness", ...SHIFT_IDS };

/** Its place is stored as a distance, and degrees clockwise from the front. */
function readDeflector(cursor: Cursor, maxDistance: number): PluginRow {
  const radius = (100 * cursor.f32()) / maxDistance;
  const angle = (cursor.f32() * Math.PI) / 180;
  const place = placeAt(radius * Math.sin(angle), radius * Math.cos(angle));
  return { ...place, frequency: cursor.f32(), q: cursor.f32(), gain: cursor.f32() };
}

function read(block: Uint8Array): PluginSettings | undefined {
  return readAirBlock(block, { header: HEADER, fields, ids }, (cursor, readCurves) => {
    const count = cursor.u16();
    const maxDistance = Math.max(cursor.f32(), 1);
    const deflectors = cursor.list(count, () => readDeflector(cursor, maxDistance));
    return { maxDistance, deflectors, ...readCurves() };
  });
}

export const wind: PluginDefinition = {
  pluginType: 0x00770002,
  name: "wind",
  label: "SoundSeed Air Wind",
  role: "source",
  fields,
  parameterIds: ids,
  read,
  unused: unusedAirSettings,
  seconds: airSeconds,
};
