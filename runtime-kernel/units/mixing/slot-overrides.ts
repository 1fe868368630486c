import type { Live } from "../../engine/index.ts";
import type { LinkedEffect } from "../../link/mixing/inserts.ts";

export type EffectRecord = Live<LinkedEffect>;

/** What a slot's bypass is stored under among sync values, and its replacement below. */
export function slotKey(owner: string | undefined, slot: number | "all" | undefined): string {
  return `${owner}slot${slot}`;
}

/** The effects that Set Effect has put into slots; null where it has emptied one. */
export function createReplacements(): Map<string, EffectRecord | null> {
  return new Map();
}
