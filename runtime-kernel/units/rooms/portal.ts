import { clamp } from "../../engine/index.ts";
import type { Located } from "./grid.ts";
import type { Room } from "./room.ts";
import { ON_SURFACE, type Point, type Solid } from "./solid.ts";

/** How steeply a room is left along each of a box's axes, at the box's centre. */
function slopesOutOf(room: Solid, box: Solid): number[] {
  return Array.from(box.half, (half, axis) => {
    const step = Math.max(half, ON_SURFACE);
    const [ahead, behind] = [step, -step].map((reach) =>
      room.distance(box.centre.map((part, index) => part + reach * box.axes[axis * 3 + index])),
    );
    return (ahead - behind) / step;
  });
}

/** A rectangular opening between two rooms, with a depth across which they blend. */
export class Portal implements Located {
  readonly solid: Solid;
  /** Half of its depth. */
  readonly margin: number;
  /** Its normal points out of the first, into the second. */
  readonly rooms: readonly [Room, Room];
  readonly normal: Float64Array;
  readonly area: number;
  /** From shut at 0 to 1. */
  open = 1;
  readonly #centre: Point;
  readonly #across: Float64Array;
  readonly #up: Float64Array;
  readonly #halfWidth: number;
  readonly #halfHeight: number;

  /** It faces the way of whichever wall is nearest, so the game need not say. */
  constructor(box: Solid, first: Room, second: Room) {
    const gapTo = ({ solid }: Room): number => Math.abs(solid?.distance(box.centre) ?? Infinity);
    const [walled, other] = gapTo(first) <= gapTo(second) ? [first, second] : [second, first];
    const slopes = slopesOutOf(walled.solid!, box);
    const [through, ...flat] = [2, 0, 1].sort((a, b) => Math.abs(slopes[b]) - Math.abs(slopes[a]));
    const [across, up] = flat.sort((a, b) => (a % 2) - (b % 2));
    const axisOf = (axis: number): Float64Array => box.axes.slice(axis * 3, axis * 3 + 3);
    this.solid = box;
    this.margin = box.half[through];
    this.rooms = slopes[through] >= 0 ? [walled, other] : [other, walled];
    this.normal = axisOf(through);
    this.#centre = box.centre;
    this.#across = axisOf(across);
    this.#up = axisOf(up);
    this.#halfWidth = box.half[across];
    this.#halfHeight = box.half[up];
    // In a flat world an opening has no height, and counts as square.
    this.area =
      4 * (this.#halfWidth * this.#halfHeight || (this.#halfWidth + this.#halfHeight) ** 2);
  }

  beyond(room: Room): Room {
    return this.rooms[this.rooms[0] === room ? 1 : 0];
  }

  roomAt(point: Point): Room {
    return this.rooms[this.#offset(point, this.normal) > 0 ? 1 : 0];
  }

  /** 1 in the opening, falling to 0 at half of its depth from it, in every direction. */
  nearness(point: Point): number {
    const across = Math.max(Math.abs(this.#offset(point, this.#across)) - this.#halfWidth, 0);
    const up = Math.max(Math.abs(this.#offset(point, this.#up)) - this.#halfHeight, 0);
    const through = this.#offset(point, this.normal);
    const distance = Math.sqrt(across * across + up * up + through * through);
    return distance < this.margin ? 1 - distance / this.margin : 0;
  }

  /** Finds the point of the opening that the shortest way between two others goes through. */
  cross(from: Point, to: Point, result: Point): void {
    const fromDepth = Math.abs(this.#offset(from, this.normal));
    const toDepth = Math.abs(this.#offset(to, this.normal));
    const fromAcross = this.#offset(from, this.#across);
    const toAcross = this.#offset(to, this.#across);
    let share = fromDepth / (fromDepth + toDepth) || 0;
    let across = fromAcross + (toAcross - fromAcross) * share;
    if (Math.abs(across) > this.#halfWidth) {
      // Round a jamb, the way climbs evenly along its two legs.
      across = Math.sign(across) * this.#halfWidth;
      const before = Math.sqrt((fromAcross - across) ** 2 + fromDepth * fromDepth);
      share = before / (before + Math.sqrt((toAcross - across) ** 2 + toDepth * toDepth)) || 0;
    }
    const fromUp = this.#offset(from, this.#up);
    const wantedUp = fromUp + (this.#offset(to, this.#up) - fromUp) * share;
    const up = clamp(wantedUp, -this.#halfHeight, this.#halfHeight);
    for (let axis = 0; axis < 3; axis++) {
      result[axis] = this.#centre[axis] + across * this.#across[axis] + up * this.#up[axis];
    }
  }

  nearest(point: Point, result: Point): void {
    const across = clamp(this.#offset(point, this.#across), -this.#halfWidth, this.#halfWidth);
    const up = clamp(this.#offset(point, this.#up), -this.#halfHeight, this.#halfHeight);
    for (let axis = 0; axis < 3; axis++) {
      result[axis] = this.#centre[axis] + across * this.#across[axis] + up * this.#up[axis];
    }
  }

  #offset(point: Point, axis: Float64Array): number {
    const centre = this.#centre;
    return (
      (point[0] - centre[0]) * axis[0] +
      (point[1] - centre[1]) * axis[1] +
      (point[2] - centre[2]) * axis[2]
    );
  }
}
