import type { AttenuationCurve, ObstacleCurve } from "../../../model/nodes.ts";

/** The model has no dual-shelf filter, so it has no name for that filter's curves. */
export type CurveSlots = readonly (AttenuationCurve | "distanceShelf" | "obstacleShelf")[];

const DISTANCE = ["dryVolume", "gameSendVolume", "userSendVolume", "lowPass", "highPass"] as const;
const SHAPE = ["spread", "focus"] as const;
const OBSTACLES = (["obstruction", "occlusion", "diffraction", "transmission"] as const).map(
  (cause) => [`${cause}Volume`, `${cause}LowPass`, `${cause}HighPass`] as const,
);

export const OBSTACLE_CURVES: readonly ObstacleCurve[] = OBSTACLES.flat();

export function attenuationCurves(version: number): CurveSlots {
  if (version <= 141) return [...DISTANCE, ...SHAPE];
  if (version <= 154) return [...DISTANCE, ...SHAPE, ...OBSTACLE_CURVES];
  const obstacles = OBSTACLES.flatMap((curves) => [...curves, "obstacleShelf"] as const);
  return [...DISTANCE, "distanceShelf", ...SHAPE, ...obstacles];
}
