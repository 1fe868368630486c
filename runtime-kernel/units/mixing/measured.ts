import type { Voice } from "../../engine/index.ts";

/** The measurement of the media that a voice plays. */
export function measurementOf<Value>(
  measured: readonly (readonly [source: object, value: Value])[],
  { sampler, node }: Voice,
): Value | undefined {
  return measured.find(([source]) => source === sampler?.shape || source === node.source)?.[1];
}
