// What SoundSeed Air's Wind and Woosh have in common.
import type { PluginRow, PluginSettings } from "../model/plugins.ts";
import type { CurvePoint } from "../model/values.ts";
import { CURVE_SHAPES } from "../read/bank/codes/timing.ts";
import { Cursor, Malformed } from "../read/bank/cursor.ts";
import { readPoints } from "../read/bank/parts/curves.ts";
import { isAlways } from "./bounds.ts";
import type { Field, SettingBounds } from "./definition.ts";
import { frequency, level, ranged } from "./fields.ts";
import { asTyped, layoutSize, readLayout, type Layout } from "./layout.ts";

type Fields = Record<string, Field>;
type Bounds = SettingBounds<PluginSettings>;

/** A setting that each play can offset at random, and that a curve can move by up to `reach`. */
export function automated(
  name: string,
  field: Field,
  random: number,
  reach: number,
  curve: PluginRow[] = [],
): Fields {
  const unit = "unit" in field ? field.unit : undefined;
  const columns = {
    time: ranged(0, 0, 3600, "s"),
    value: ranged(0, -reach, reach, unit),
    interpolation: { default: "linear", choices: CURVE_SHAPES },
  };
  return {
    [name]: field,
    [`${name}Random`]: ranged(0, 0, random, unit),
    [`${name}Curve`]: { default: curve, columns, risingBy: "time" },
  };
}

export function timeFields(duration: number): Fields {
  return {
    duration: ranged(duration, 0.1, 3600, "s"),
    durationRandom: ranged(0, 0, 3600, "s"),
    playbackRate: ranged(1, 0.1, 10),
    channels: { default: "stereo", choices: ["mono", "stereo", "quad"] },
  };
}

export const SHIFT_FIELDS: Fields = {
  ...automated("frequencyShift", ranged(0, -4, 4, "octaves"), 4, 8),
  ...automated("qShift", ranged(0, -4, 4, "octaves"), 4, 8),
  ...automated("gain", level(0, 24), 48, 120.3),
};
export const SHIFT_IDS: Record<number, string> = { 20: "frequencyShift", 23: "qShift", 26: "gain" };

export const DEFLECTOR_COLUMNS: Fields = {
  frequency: frequency(440),
  q: ranged(10, 0.1, 50),
  gain: level(0, 24, -24),
};

/** In percent of the scene's size. `y` is to the front. */
export const PLACE_COLUMNS: Fields = { x: ranged(0, -100, 100, "%"), y: ranged(0, -100, 100, "%") };

/** Banks and projects hold places in different terms, which agree to this many decimals. */
export function placeAt(x: number, y: number): PluginRow {
  return { x: Number(x.toFixed(2)) + 0, y: Number(y.toFixed(2)) + 0 };
}

/** A shape is kept only where it matters: Wwise rewrites some of the others in banks. */
export function curveRows(points: CurvePoint[]): PluginRow[] {
  const values = points.map(({ y }) => asTyped(Math.fround(y)));
  return points.map(({ x, shape }, index) => {
    const isLevel = (values[index + 1] ?? values[index]) === values[index];
    const row = { time: asTyped(Math.fround(x)), value: values[index] };
    return isLevel || shape === "linear" ? row : { ...row, interpolation: shape };
  });
}

export const HEADER: Layout = {
  duration: "f32",
  durationRandom: "f32",
  channels: "u16",
  minDistance: "f32",
  rollOff: "f32",
  dynamicRange: "f32",
  playbackRate: "f32",
};

/**
 * Reads `header`, then the value of each automated setting in `ids`, and then whatever `readRest`
 * does, which calls `readCurves` where they lie.
 */
export function readAirBlock(
  block: Uint8Array,
  { header, fields, ids }: { header: Layout; fields: Fields; ids: Record<number, string> },
  readRest: (cursor: Cursor, readCurves: () => PluginSettings) => PluginSettings,
): PluginSettings | undefined {
  const cursor = new Cursor(block);
  const isAutomated = new Set<string>();
  function readCurves(): PluginSettings {
    const curves = cursor.list(cursor.u16(), () => {
      const key = ids[cursor.u32()];
      if (!key) throw new Malformed("a curve is for no known setting");
      return { key, rows: curveRows(readPoints(cursor, cursor.u16())) };
    });
    const used = curves.filter(({ key }) => isAutomated.has(key));
    return Object.fromEntries(used.map(({ key, rows }) => [`${key}Curve`, rows]));
  }
  try {
    const settings = readLayout(cursor.bytes(layoutSize(header)), header, fields);
    if (!settings) return undefined;
    for (const key of Object.values(ids)) {
      settings[key] = cursor.f32();
      settings[`${key}Random`] = cursor.f32();
      if (cursor.flag()) isAutomated.add(key);
    }
    Object.assign(settings, readRest(cursor, readCurves));
    cursor.expectEnd();
    return settings;
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

/** Random ranges of nothing, and empty curves and paths. */
export function unusedAirSettings(bounds: Bounds): string[] {
  return Object.entries(bounds.highest).flatMap(([key, value]) => {
    const isEmpty = key !== "deflectors" && Array.isArray(value) && value.length === 0;
    return isEmpty || (key.endsWith("Random") && isAlways(bounds, key, 0)) ? [key] : [];
  });
}

export function airSeconds({ lowest, highest }: Bounds): number {
  return (Number(highest.duration) + Number(highest.durationRandom)) / Number(lowest.playbackRate);
}
