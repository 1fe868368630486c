export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The ASCII signature at an offset; shorter where the bytes end. */
export function tagAt(bytes: Uint8Array, at: number, length: number = 4): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

/** Unlike `Buffer.concat`, the result owns its memory, so its buffer can be transferred. */
export function joinBytes(parts: Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts));
}
