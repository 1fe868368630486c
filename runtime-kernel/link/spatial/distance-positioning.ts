import unit from "#unit/spatial/distance-law";
import type { Feature } from "../records.ts";
import { attenuation } from "./attenuation.ts";
import { cone } from "./cone.ts";
import { positioning } from "./positioning.ts";

/** The distance laws of Web Audio's PannerNode. */
export interface DistanceLaw {
  readonly distanceModel: "linear" | "inverse" | "exponential";
  /** Nearer than this, a sound is at its full level. */
  readonly minDistance: number;
  /** Where the linear law ends. */
  readonly maxDistance: number;
  readonly rolloff: number;
}

/** By default: inverse, from 1 to 10,000, with a rolloff of 1 and no cone. */
export interface DistanceSettings extends Partial<DistanceLaw> {
  /** Full angles in degrees, and the level in dB outside the outer one. */
  readonly cone?: { readonly inner: number; readonly outer: number; readonly volume: number };
}

/** 3D for a sound that has no authored attenuation. */
export function distancePositioning(settings: DistanceSettings = {}): Feature {
  const {
    distanceModel = "inverse",
    minDistance = 1,
    maxDistance = 10_000,
    rolloff = 1,
  } = settings;
  const law = { unit, distanceModel, minDistance, maxDistance, rolloff };
  const { inner = 0, outer = 0, volume } = settings.cone ?? {};
  const cones = volume ? [cone({ coneInner: inner, coneOuter: outer, coneVolume: volume })] : [];
  return positioning({
    id: 0,
    spatialisation: "position",
    attenuation: attenuation({ maxDistance, heightSpread: true, shapers: [law, ...cones] }),
  });
}
