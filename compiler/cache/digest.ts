import { createHash } from "node:crypto";
import type { Recording } from "../model/media.ts";

/** Text is hashed in pieces of about this length: quicker than by the value, smaller than whole. */
const PIECE_LENGTH = 16_384;

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/**
 * A hash of all that a value holds, in order. A recording counts as its shape and content. There
 * is none for a value with a function or a class in it, whose meaning cannot be seen.
 */
export function digest(root: unknown): string | undefined {
  const hash = createHash("sha256");
  let piece = "";
  function write(text: string): true {
    piece += text;
    if (piece.length < PIECE_LENGTH) return true;
    hash.update(piece, "utf16le");
    piece = "";
    return true;
  }
  const list = (kind: string, items: unknown[]): boolean =>
    write(`${kind} ${items.length};`) && items.every(add);

  function add(value: unknown): boolean {
    if (typeof value === "function") return false;
    if (typeof value === "string") return write(`"${value.length};${value}`);
    if (typeof value !== "object" || !value)
      return write(Object.is(value, -0) ? "-0;" : `${value};`);
    if (Array.isArray(value)) return list("array", value);
    if (value instanceof Map) return list("map", [...value.keys(), ...value.values()]);
    if (value instanceof Set) return list("set", [...value]);
    if (value instanceof Uint8Array) return write(`bytes ${sha256(value)};`);
    const { shape, fingerprint } = value as Partial<Recording>;
    if (typeof fingerprint === "function") return list("recording", [shape, fingerprint()]);
    const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
    return isPlain && list("object", [...Object.keys(value), ...Object.values(value)]);
  }
  return add(root) ? hash.update(piece, "utf16le").digest("hex") : undefined;
}
