import { clamp } from "../../engine/index.ts";
import type { Shape } from "../../link/spatial/shapes.ts";
import { along, type Axes } from "../spatial/axes.ts";

export type Point = Float64Array;

/** What stands on a floor is in the room, however its height was rounded. */
export const ON_SURFACE = 1e-6;

export function distanceBetween(from: Point, to: Point): number {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const z = to[2] - from[2];
  return Math.sqrt(x * x + y * y + z * z);
}

export function copyPoint(from: Point, to: Point): void {
  for (let axis = 0; axis < 3; axis++) to[axis] = from[axis];
}

/** Copies a point, and returns whether that changed anything. */
export function followPoint(from: Point, to: Point): boolean {
  if (from[0] === to[0] && from[1] === to[1] && from[2] === to[2]) return false;
  copyPoint(from, to);
  return true;
}

function axesOf([x, y, z, w]: readonly number[] = [0, 0, 0, 1]): Axes {
  const scale = 2 / (x * x + y * y + z * z + w * w);
  return Float64Array.from(
    [
      [-y * y - z * z, x * y + z * w, x * z - y * w],
      [x * y - z * w, -x * x - z * z, y * z + x * w],
      [x * z + y * w, y * z - x * w, -x * x - y * y],
    ].flat(),
    (term, index) => scale * term + (index % 4 ? 0 : 1),
  );
}

/** A box or a sphere, as all that is within `radius` of a box. */
export class Solid {
  readonly centre: Point;
  readonly axes: Axes;
  /** Half of the box's size along each of its axes. */
  readonly half: Float64Array;
  readonly radius: number;
  readonly surface: number;
  /** Half of its middle dimension, which is how wide it looks from most places. */
  readonly girth: number;

  constructor(shape: Shape) {
    const isBox = "size" in shape;
    this.centre = Float64Array.from(shape.centre);
    this.axes = axesOf(isBox ? shape.rotation : undefined);
    this.half = Float64Array.from(isBox ? shape.size : [0, 0, 0], (size) => size / 2);
    this.radius = isBox ? 0 : shape.radius;
    const [x, y, z] = this.half;
    this.surface = 8 * (x * y + y * z + z * x) + 4 * Math.PI * this.radius ** 2;
    this.girth = this.half.slice().sort()[1] + this.radius;
  }

  /** How far a point is from the centre, along one of the solid's own axes. */
  offset(point: Point, axis: number): number {
    const { centre } = this;
    const x = point[0] - centre[0];
    return along(this.axes, axis * 3, x, point[1] - centre[1], point[2] - centre[2]);
  }

  /** To its surface, and negative inside it. */
  distance(point: Point): number {
    let squares = 0;
    let inside = -Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const beyond = Math.abs(this.offset(point, axis)) - this.half[axis];
      if (beyond > 0) squares += beyond * beyond;
      inside = Math.max(inside, beyond);
    }
    return (squares ? Math.sqrt(squares) : inside) - this.radius;
  }

  /** How far it reaches from its centre along one of the world's axes. */
  reach(worldAxis: number): number {
    return this.half.reduce(
      (sum, half, axis) => sum + half * Math.abs(this.axes[axis * 3 + worldAxis]),
      this.radius,
    );
  }

  /** Finds its nearest point, which from inside is the point itself. Returns how far that is. */
  nearest(point: Point, result: Point): number {
    copyPoint(this.centre, result);
    for (let axis = 0; axis < 3; axis++) {
      const offset = clamp(this.offset(point, axis), -this.half[axis], this.half[axis]);
      for (let index = 0; index < 3; index++) result[index] += offset * this.axes[axis * 3 + index];
    }
    const fromBox = distanceBetween(point, result);
    if (fromBox <= this.radius + ON_SURFACE) {
      copyPoint(point, result);
      return 0;
    }
    for (let index = 0; index < 3; index++) {
      result[index] += ((point[index] - result[index]) * this.radius) / fromBox;
    }
    return fromBox - this.radius;
  }
}
