/** Little-endian pieces that nest freely until `join` flattens them. */
export type Bytes = Uint8Array | Bytes[];

export function join(bytes: Bytes): Uint8Array {
  return bytes instanceof Uint8Array ? bytes : new Uint8Array(Buffer.concat(bytes.map(join)));
}

type Setter = "setUint8" | "setUint16" | "setUint32" | "setFloat32" | "setFloat64";

function numbers(
  setter: Setter,
  size: number,
  values: (number | boolean | undefined)[],
): Uint8Array {
  const view = new DataView(new ArrayBuffer(size * values.length));
  values.forEach((value, index) => view[setter](index * size, Number(value ?? 0), true));
  return new Uint8Array(view.buffer);
}

/** Negative integers wrap, so these write the signed types too. An absent value is 0. */
export const u8 = (...values: (number | boolean | undefined)[]): Uint8Array =>
  numbers("setUint8", 1, values);
export const u16 = (...values: (number | undefined)[]): Uint8Array =>
  numbers("setUint16", 2, values);
export const u32 = (...values: (number | boolean | undefined)[]): Uint8Array =>
  numbers("setUint32", 4, values);
export const f32 = (...values: (number | undefined)[]): Uint8Array =>
  numbers("setFloat32", 4, values);
export const f64 = (...values: (number | undefined)[]): Uint8Array =>
  numbers("setFloat64", 8, values);

/** Seven bits a byte, most significant first; the top bit says that more follow. */
export function varint(value: number): Uint8Array {
  const groups = [value & 0x7f];
  for (let rest = value >>> 7; rest > 0; rest >>>= 7) groups.unshift(0x80 | (rest & 0x7f));
  return u8(...groups);
}

/** One byte, from bit 0 upward. */
export function flags(...bits: unknown[]): Uint8Array {
  return u8(bits.reduce<number>((byte, bit, index) => (bit ? byte | (1 << index) : byte), 0));
}

export const text = (value: string): Uint8Array => new TextEncoder().encode(value);
export const zeroEnded = (value: string): Uint8Array => text(`${value}\0`);

/** A count, then the items. */
export function list<Item>(
  count: (length: number) => Bytes,
  items: readonly Item[] | undefined,
  encode: (item: Item, index: number) => Bytes,
): Bytes {
  return [count(items?.length ?? 0), (items ?? []).map(encode)];
}

/** A 32-bit length, then the body. */
export function sized(body: Bytes): Bytes {
  const joined = join(body);
  return [u32(joined.length), joined];
}

export const chunk = (tag: string, body: Bytes): Bytes => [text(tag), sized(body)];

export const milliseconds = (seconds = 0): number => Math.round(seconds * 1000);
