import type { PluginSettings, PluginValue } from "../model/plugins.ts";
import type { Field } from "./definition.ts";

const SIZES = { f32: 4, u32: 4, i32: 4, u16: 2, u8: 1 };

/** Settings and how each is stored, in byte order. Blocks are packed and little-endian. */
export type Layout = Record<string, keyof typeof SIZES>;

export function layoutSize(layout: Layout): number {
  return Object.values(layout).reduce((size, type) => size + SIZES[type], 0);
}

/**
 * Reads a block, turning numbers into switches and choices where `fields` says so. Undefined if
 * the block has another size, or holds a choice that does not exist.
 */
export function readLayout<Settings extends PluginSettings = PluginSettings>(
  block: Uint8Array,
  layout: Layout,
  fields: Record<string, Field>,
): Settings | undefined {
  if (block.length !== layoutSize(layout)) return undefined;
  const view = new DataView(block.buffer, block.byteOffset, block.length);
  const settings: PluginSettings = {};
  let offset = 0;
  for (const [key, type] of Object.entries(layout)) {
    const value = fromStored(readNumber(view, offset, type), fields[key]);
    if (value === undefined) return undefined;
    settings[key] = value;
    offset += SIZES[type];
  }
  return settings as Settings;
}

export function fromStored(value: number, field: Field | undefined): PluginValue | undefined {
  if (field && "choices" in field) return field.choices[value];
  return typeof field?.default === "boolean" ? value !== 0 : value;
}

/** The number that was typed: the shortest decimal that is stored as the same 32-bit float. */
export function asTyped(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return short;
  }
  return value;
}

function readNumber(view: DataView, offset: number, type: keyof typeof SIZES): number {
  switch (type) {
    case "f32":
      return asTyped(view.getFloat32(offset, true));
    case "u32":
      return view.getUint32(offset, true);
    case "i32":
      return view.getInt32(offset, true);
    case "u16":
      return view.getUint16(offset, true);
    case "u8":
      return view.getUint8(offset);
  }
}
