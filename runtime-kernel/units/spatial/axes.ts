import type { Axes } from "../../engine/index.ts";

export type { Axes };

export const RIGHT = 0;
export const UP = 3;
export const AHEAD = 6;

/** How far a vector reaches along one axis. */
export function along(axes: Axes, axis: number, x: number, y: number, z: number): number {
  return axes[axis] * x + axes[axis + 1] * y + axes[axis + 2] * z;
}
