import unit from "#unit/containers/tracked-blend";
import type { Modifier, Node } from "../records.ts";
import type { BlendSettings } from "./blend.ts";

export interface TrackedBlendSettings extends BlendSettings {
  /** By child ID: the RTPCs and crossfades of the tracks that it is on. */
  readonly tracks?: Readonly<Record<number, readonly Modifier[]>>;
}

export function trackedBlend(settings: TrackedBlendSettings): Node {
  return { kind: "node", unit, ...settings };
}
