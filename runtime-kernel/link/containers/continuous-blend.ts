import unit from "#unit/containers/continuous-blend";
import type { Written } from "../names.ts";
import type { Modifier, Node, Sync } from "../records.ts";
import type { CurvePoint } from "../syncs/rtpc.ts";
import { byChildId, type ByChild } from "./by-child.ts";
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

interface WrittenChildren {
  readonly tracks?: ByChild<readonly Modifier[]>;
  readonly regions: ByChild<readonly BlendRegion[]>;
}

export function continuousBlend({
  tracks,
  regions,
  ...rest
}: Written<ContinuousBlendSettings, WrittenChildren>): Node {
  const settings: ContinuousBlendSettings = {
    ...rest,
    ...(tracks && { tracks: byChildId(tracks) }),
    regions: byChildId(regions),
  };
  return { kind: "node", unit, ...settings };
}
