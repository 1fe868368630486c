/** Bytes that do not follow the format. The message completes "it cannot be read: ...". */
export class Malformed extends Error {}

const utf8 = new TextDecoder();

/** Reads little-endian fields from one stretch of a bank, and never past its end. */
export class Cursor {
  private readonly source: Uint8Array;
  private readonly view: DataView;
  private readonly end: number;
  /** From the start of the bank. */
  offset: number;

  constructor(
    source: Uint8Array,
    offset = 0,
    end = source.length,
    view: DataView = new DataView(source.buffer, source.byteOffset, source.length),
  ) {
    this.source = source;
    this.view = view;
    this.offset = offset;
    this.end = end;
  }

  get remaining(): number {
    return this.end - this.offset;
  }

  /** Returns the offset of the bytes that it passed. */
  skip(size: number): number {
    if (size > this.remaining) {
      throw new Malformed(`a field at byte ${this.offset} runs past the end`);
    }
    this.offset += size;
    return this.offset - size;
  }

  section(size: number): Cursor {
    return new Cursor(this.source, this.skip(size), this.offset, this.view);
  }

  bytes(size: number): Uint8Array {
    return this.source.subarray(this.skip(size), this.offset);
  }

  /** For bytes that are kept: a view would keep the whole bank in memory. */
  copy(size: number): Uint8Array {
    return new Uint8Array(this.bytes(size));
  }

  expectEnd(): void {
    if (this.remaining > 0) {
      throw new Malformed(`${this.remaining} unexpected bytes follow at byte ${this.offset}`);
    }
  }

  u8(): number {
    return this.view.getUint8(this.skip(1));
  }

  i8(): number {
    return this.view.getInt8(this.skip(1));
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  i16(): number {
    return this.view.getInt16(this.skip(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  flag(): boolean {
    return this.u8() !== 0;
  }

  /** The shortest decimal that is stored as these bytes, so 0.1 reads as it was typed. */
  f32(): number {
    const stored = this.finite(this.view.getFloat32(this.skip(4), true));
    if (Number.isInteger(stored)) return stored;
    for (let digits = 6; ; digits++) {
      const decimal = Number(stored.toPrecision(digits));
      if (Math.fround(decimal) === stored) return decimal;
    }
  }

  f64(): number {
    return this.finite(this.view.getFloat64(this.skip(8), true));
  }

  /** Whole milliseconds, as seconds. */
  milliseconds(): number {
    return this.i32() / 1000;
  }

  /** Seven bits a byte, the highest first; the top bit says that more follow. */
  varint(): number {
    let value = 0;
    for (let length = 0; length < 5; length++) {
      const byte = this.u8();
      value = value * 128 + (byte & 0x7f);
      if (byte < 0x80) return value;
    }
    throw new Malformed(`a number before byte ${this.offset} is too long`);
  }

  text(size: number): string {
    return utf8.decode(this.bytes(size)).replace(/\0$/, "");
  }

  terminatedText(): string {
    const length = this.source.subarray(this.offset, this.end).indexOf(0);
    return this.text(length < 0 ? Infinity : length + 1);
  }

  /** Every item takes a byte at least, which bounds the work that a false count can cause. */
  list<Item>(count: number, readItem: (index: number) => Item): Item[] {
    if (count > this.remaining) {
      throw new Malformed(
        `a list at byte ${this.offset} claims ${count} items in ${this.remaining} bytes`,
      );
    }
    const items: Item[] = [];
    for (let index = 0; index < count; index++) items.push(readItem(index));
    return items;
  }

  ids(count: number): number[] {
    return this.list(count, () => this.u32());
  }

  private finite(value: number): number {
    if (!Number.isFinite(value)) {
      throw new Malformed(`the number before byte ${this.offset} is ${value}`);
    }
    // Adding zero turns -0 into 0.
    return value + 0;
  }
}

export function bit(bits: number, index: number): boolean {
  return ((bits >> index) & 1) === 1;
}

/** The meaning of a stored code. */
export function choose<Meaning>(
  meanings: readonly (Meaning | undefined)[],
  code: number,
  what: string,
): Meaning {
  const meaning = meanings[code];
  if (meaning === undefined) throw new Malformed(`${code} is not a known ${what}`);
  return meaning;
}
