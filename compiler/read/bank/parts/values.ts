import type { Randomised, Range } from "../../../model/values.ts";
import { NOTE_VALUES } from "../../midi/note-settings.ts";
import type { CodeTable } from "../codes/properties.ts";
import type { Context } from "../context.ts";
import type { Cursor } from "../cursor.ts";

/** How the values that are not floats are stored. */
const READERS: Partial<Record<string, (cursor: Cursor) => number>> = {
  delay: (cursor) => cursor.milliseconds(),
  fade: (cursor) => cursor.milliseconds(),
};
for (const name of ["attenuation", "midiTarget", "hdrOutput", "mixerPlugin", "midiTempo"]) {
  READERS[name] = (cursor) => cursor.u32();
}
for (const name of ["loops", "dialogueMode", "scope", "stopsPlayback", "trigger", "waveform"]) {
  READERS[name] = (cursor) => cursor.i32();
}
for (const name of [...Object.keys(NOTE_VALUES), "transposition", "velocityOffset"]) {
  READERS[name] = (cursor) => cursor.i32();
}

function readValue(cursor: Cursor, name: string): number {
  return READERS[name]?.(cursor) ?? cursor.f32();
}

/** A count, that many codes, and then an entry of `size` bytes for each. */
function readBundle<Name extends string, Entry>(
  cursor: Cursor,
  context: Context,
  table: CodeTable<Name>,
  size: number,
  readEntry: (name: Name) => Entry,
): Partial<Record<Name, Entry>> {
  const entries: Partial<Record<Name, Entry>> = {};
  for (const code of cursor.bytes(cursor.u8())) {
    const name = table[code];
    if (name === undefined) {
      cursor.skip(size);
      context.ignore(`stored property ${code}, which is not known`);
    } else {
      entries[name] = readEntry(name);
    }
  }
  return entries;
}

export function readValues<Name extends string>(
  cursor: Cursor,
  context: Context,
  table: CodeTable<Name>,
): Partial<Record<Name, number>> {
  return readBundle(cursor, context, table, 4, (name) => readValue(cursor, name));
}

export function readRanges<Name extends string>(
  cursor: Cursor,
  context: Context,
  table: CodeTable<Name>,
): Partial<Record<Name, Range>> {
  return readBundle(cursor, context, table, 8, (name) => ({
    min: readValue(cursor, name),
    max: readValue(cursor, name),
  }));
}

export function randomised(value: number, range: Range | undefined): Randomised {
  return range && (range.min !== 0 || range.max !== 0) ? { value, random: range } : { value };
}

/** A value and the two ends of its range, each read by `read`. */
export function readRandomised(read: () => number): Randomised {
  return randomised(read(), { min: read(), max: read() });
}

export function readWeight(cursor: Cursor): number {
  return cursor.u32() / 1000;
}
