export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The ASCII signature at an offset; shorter where the bytes end. */
export function tagAt(bytes: Uint8Array, at: number, length: number = 4): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

/** Browsers have no `Buffer.concat`. The result owns its memory, so it can be transferred. */
export function joinBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/**
 * One byte's step of a CRC whose bits run from the top, as in Ogg and FLAC and unlike zlib's.
 * The CRC stands in the top `width` of 32 bits.
 */
export function crcStep(polynomial: number, width: number): (crc: number, byte: number) => number {
  const divisor = polynomial << (32 - width);
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte << 24;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder << 1) ^ (remainder < 0 ? divisor : 0);
    return remainder;
  });
  return (crc, byte) => (crc << 8) ^ table[(crc >>> 24) ^ byte];
}
