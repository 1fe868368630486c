import type { Bus } from "../../engine/index.ts";

/** By bus: gives its effects' memory back, which would otherwise wait for the collector. */
export function createBusEndings(): WeakMap<Bus, () => void> {
  return new WeakMap();
}
