import type { Curve } from "../syncs/rtpc.ts";
import type { UnitCode } from "../unit.ts";
import type { ObstacleCurves } from "./project-obstacles.ts";

/** An optional part of an attenuation, whose unit changes what is heard from each position. */
export interface Shaper {
  readonly unit: UnitCode;
}

/** Curves run over distance. Beyond their last point, its value holds. */
export interface AttenuationSettings {
  readonly maxDistance: number;
  readonly dryVolume?: Curve;
  /** The dry curve by default; null is none. */
  readonly userSendVolume?: Curve | null;
  readonly gameSendVolume?: Curve | null;
  readonly lowPass?: Curve;
  readonly highPass?: Curve;
  readonly spread?: Curve;
  readonly focus?: Curve;
  /** A source spreads as it rises, so that it does not jump sides overhead. */
  readonly heightSpread?: boolean;
  readonly shapers?: readonly Shaper[];
  /** Those that replace the project's. */
  readonly obstacles?: ObstacleCurves;
}

export interface Attenuation extends AttenuationSettings {
  readonly kind: "attenuation";
}

export function attenuation(settings: AttenuationSettings): Attenuation {
  return { kind: "attenuation", ...settings };
}
