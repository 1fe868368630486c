import unit from "#unit/containers/continuous-blend";
import type { Node, Sync } from "../records.ts";
import type { CurvePoint } from "../syncs/rtpc.ts";
import type { LastingSettings } from "./continuous.ts";
import type { TrackedBlendSettings } from "./tracked-blend.ts";

/** Holds wherever its curve is above 0. */
export interface BlendRegion {
  readonly input: Sync;
  readonly points: readonly CurvePoint[];
}

export interface ContinuousBlendSettings extends TrackedBlendSettings, LastingSettings {
  /** By child ID. A child plays while all of its regions hold. */
  readonly regions: Readonly<Record<number, readonly BlendRegion[]>>;
}

export function continuousBlend(settings: ContinuousBlendSettings): Node {
  return { kind: "node", unit, ...settings };
}
