import unit from "#unit/containers/blend";
import type { Node, NodeSettings } from "../records.ts";

export interface BlendSettings extends NodeSettings {
  readonly children: readonly Node[];
}

/** Plays all of its children together. */
export function blendContainer(settings: BlendSettings): Node {
  return { kind: "node", unit, ...settings };
}
