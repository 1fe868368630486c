/** Unit vectors for right, up and ahead, three numbers each, in the game's coordinates. */
export type Axes = Float64Array;

export const RIGHT = 0;
export const UP = 3;
export const AHEAD = 6;

/** The axes of something that has not been turned. */
export function restingAxes(leftHanded: boolean): Axes {
  return Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, leftHanded ? 1 : -1);
}

/** How far a vector reaches along one axis. */
export function along(axes: Axes, axis: number, x: number, y: number, z: number): number {
  return axes[axis] * x + axes[axis + 1] * y + axes[axis + 2] * z;
}
