import unit from "#unit/nothing";
import type { Feature } from "../records.ts";
import type { Curve } from "../syncs/rtpc.ts";

export type Obstacle = "obstruction" | "occlusion" | "diffraction" | "transmission";

/** Curves over 0 to 100; null is none. */
export type ObstacleCurves = {
  readonly [Key in `${Obstacle}${"Volume" | "LowPass" | "HighPass" | "Shelf"}`]?: Curve | null;
};

/**
 * For a root bus: the project's curves, where they are not those of a new Wwise project. It is only
 * data. The code that reads it ships with the calls that set an obstacle.
 */
export function projectObstacles(obstacles: ObstacleCurves): Feature {
  const feature = { kind: "projectObstacles", unit, obstacles };
  return feature;
}

/** For a root bus: says that the project's curves are those that Wwise 2025.1 starts with. */
export function factoryObstacles(): Feature {
  return { kind: "factoryObstacles", unit };
}
