import { AHEAD, RIGHT, UP, type Axes } from "./axes.ts";

/** Scales an axis to unit length, and returns the length that it had. */
function normalise(axes: Axes, axis: number): number {
  const length = Math.sqrt(axes[axis] ** 2 + axes[axis + 1] ** 2 + axes[axis + 2] ** 2);
  for (let index = axis; index < axis + 3; index++) axes[index] /= length;
  return length;
}

/** Sets one axis to the direction of the cross product of two others, and returns its length. */
function cross(axes: Axes, result: number, first: number, second: number, sign: number): number {
  for (let index = 0; index < 3; index++) {
    const next = (index + 1) % 3;
    const last = (index + 2) % 3;
    axes[result + index] =
      sign * (axes[first + next] * axes[second + last] - axes[first + last] * axes[second + next]);
  }
  return normalise(axes, result);
}

/** Sets axes from six numbers at `from`: a front vector, then one that is roughly up. */
export function orient(axes: Axes, values: Float64Array, from: number, leftHanded: boolean): void {
  for (let index = 0; index < 3; index++) {
    axes[AHEAD + index] = values[from + index];
    axes[UP + index] = values[from + 3 + index];
  }
  const sign = leftHanded ? -1 : 1;
  normalise(axes, AHEAD);
  if (cross(axes, RIGHT, AHEAD, UP, sign) < 1e-9) {
    // Up says nothing when it lies along the front, as when looking straight down: +X is right.
    axes.fill(0, RIGHT, UP)[Math.abs(axes[AHEAD]) < 0.9 ? 0 : 2] = 1;
  }
  cross(axes, UP, RIGHT, AHEAD, sign);
  cross(axes, RIGHT, AHEAD, UP, sign);
}
