import unit from "#unit/containers/tracked-blend";
import type { Written } from "../names.ts";
import type { Modifier, Node } from "../records.ts";
import type { BlendSettings } from "./blend.ts";
import { byChildId, type ByChild } from "./by-child.ts";

export interface TrackedBlendSettings extends BlendSettings {
  /** By child ID: the RTPCs and crossfades of the tracks that it is on. */
  readonly tracks?: Readonly<Record<number, readonly Modifier[]>>;
}

export function trackedBlend(
  written: Written<TrackedBlendSettings, { tracks: ByChild<readonly Modifier[]> }>,
): Node {
  const settings: TrackedBlendSettings = { ...written, tracks: byChildId(written.tracks) };
  return { kind: "node", unit, ...settings };
}
