import type { AttenuationCurve, ObstacleCurve } from "../../../model/nodes.ts";

export type CurveSlots = readonly AttenuationCurve[];

const DISTANCE = ["dryVolume", "gameSendVolume", "userSendVolume", "lowPass", "highPass"] as const;
const SHAPE = ["spread", "focus"] as const;
const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;

export const OBSTACLE_CURVES: readonly ObstacleCurve[] = OBSTACLES.flatMap(
  (cause) => [`${cause}Volume`, `${cause}LowPass`, `${cause}HighPass`, `${cause}Shelf`] as const,
);

/** Before Wwise 2025.1, which brought the dual-shelf filter. */
export const OLDER_OBSTACLE_CURVES = OBSTACLE_CURVES.filter((name) => !name.endsWith("Shelf"));

export function attenuationCurves(version: number): CurveSlots {
  if (version <= 141) return [...DISTANCE, ...SHAPE];
  if (version <= 154) return [...DISTANCE, ...SHAPE, ...OLDER_OBSTACLE_CURVES];
  return [...DISTANCE, "shelf", ...SHAPE, ...OBSTACLE_CURVES];
}
