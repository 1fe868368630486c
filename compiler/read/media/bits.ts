/** Reads fields as Vorbis packs them: least significant bit first. */
export class BitReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  read(width: number): number {
    if (this.#position + width > this.#bytes.length * 8) throw new Error("a packet ends early");
    let value = 0;
    for (let bit = 0; bit < width; bit++, this.#position++) {
      value |= ((this.#bytes[this.#position >> 3] >> (this.#position & 7)) & 1) << bit;
    }
    return value >>> 0;
  }
}

/** Writes fields as Vorbis packs them: least significant bit first. */
export class BitWriter {
  readonly #bytes: number[] = [];
  bitLength = 0;

  write(value: number, width: number): void {
    for (let written = 0; written < width;) {
      const used = this.bitLength & 7;
      if (used === 0) this.#bytes.push(0);
      const taken = Math.min(8 - used, width - written);
      this.#bytes[this.#bytes.length - 1] |= ((value >>> written) & ((1 << taken) - 1)) << used;
      written += taken;
      this.bitLength += taken;
    }
  }

  /** Appends the first `bitLength` bits of `bytes`. */
  append(bytes: Uint8Array, bitLength: number = bytes.length * 8): void {
    for (let at = 0; at * 8 < bitLength; at++) {
      this.write(bytes[at], Math.min(8, bitLength - at * 8));
    }
  }

  text(value: string): void {
    this.append(new TextEncoder().encode(value));
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.#bytes);
  }
}

/** How many bits it takes to write `value`. */
export function bitWidth(value: number): number {
  return 32 - Math.clz32(value);
}
