import { nameToId } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";

export function isNumeric(ref: string): boolean {
  return /^\d+$/.test(ref);
}

export function idOf(ref: string): Id {
  return isNumeric(ref) ? Number(ref) : nameToId(ref);
}

/** Where Carbon expects a name, "1" and "2020" are names, and only a longer number is an ID. */
export function isHash(name: string): boolean {
  return /^\d{6,10}$/.test(name) && Number(name) < 2 ** 32;
}

/** An ID for an object that has none, which depends on `key` alone unless it is taken. */
export function freeId(key: string, isTaken: (id: Id) => boolean): Id {
  let id = nameToId(key);
  while (id === 0 || isTaken(id)) id = (id + 1) >>> 0;
  return id;
}
