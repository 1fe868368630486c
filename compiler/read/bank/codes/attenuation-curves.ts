import type { AttenuationCurve, ObstacleCurve } from "../../../model/nodes.ts";

/** "highShelf" stands for each curve of the dual-shelf filter, which the model lacks. */
export type CurveSlots = readonly (AttenuationCurve | "highShelf")[];

const DISTANCE = [
  "dryVolume",
  "gameSendVolume",
  "userSendVolume",
  "lowPass",
  "highPass",
  "spread",
  "focus",
] as const;

export const OBSTACLE_CURVES: readonly ObstacleCurve[] = (
  ["obstruction", "occlusion", "diffraction", "transmission"] as const
).flatMap((cause) => [`${cause}Volume`, `${cause}LowPass`, `${cause}HighPass`] as const);

export function attenuationCurves(version: number): CurveSlots {
  if (version <= 141) return DISTANCE;
  if (version <= 154) return [...DISTANCE, ...OBSTACLE_CURVES];
  return [...DISTANCE, ...OBSTACLE_CURVES, ...Array<"highShelf">(5).fill("highShelf")];
}
