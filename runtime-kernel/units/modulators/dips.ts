import type { Voice } from "../../engine/index.ts";

/** For each voice, how far its volume's modulators hold it down for now, in dB: 0 or less. */
export function createDips(): WeakMap<Voice, { decibels: number }> {
  return new WeakMap();
}
