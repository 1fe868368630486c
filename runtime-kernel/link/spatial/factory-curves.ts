import type { ObstacleCurves } from "./project-obstacles.ts";

type Point = readonly [amount: number, decibels: number, shape?: "sine"];

// prettier-ignore
/** The obstacle curves of a project that is new in Wwise 2025.1. It has none for the other filters. */
export const FACTORY_CURVES: { readonly [Name in keyof ObstacleCurves]?: readonly Point[] } = {
  obstructionVolume: [[0, 0], [100, -200]],
  obstructionShelf: [[0, 0], [11, -17.64], [100, -26.05]],
  occlusionVolume: [[0, 0], [100, -200]],
  occlusionShelf: [[0, 0], [24, -40], [100, -40]],
  diffractionVolume: [[0, 0], [25, -3.5], [50, -6.21], [75, -8.13], [100, -8.4]],
  diffractionShelf: [[0, 0, "sine"], [11, -17.64, "sine"], [25, -22.57], [100, -26.05]],
  transmissionVolume: [[0, 0], [80.1, -18.6], [100, -200]],
  transmissionShelf: [[0, 0], [24, -40], [100, -40]],
};
