import { clamp } from "../../engine/index.ts";
import type { Located } from "./grid.ts";
import type { Room } from "./room.ts";
import { ON_SURFACE, type Point, type Solid } from "./solid.ts";

// Places in a portal's frame: its centre, three axes and two sizes. Paths read many portals, which is
// quicker when each is in one piece of memory.
const THROUGH = 3;
const ACROSS = 6;
const UP = 9;
const HALF_WIDTH = 12;
const HALF_HEIGHT = 13;

/** How far a point is from a frame's centre, along one of its axes. */
function offset(frame: Float64Array, point: Point, axis: number): number {
  return (
    (point[0] - frame[0]) * frame[axis] +
    (point[1] - frame[1]) * frame[axis + 1] +
    (point[2] - frame[2]) * frame[axis + 2]
  );
}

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
  readonly #frame: Float64Array;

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
    const [halfWidth, halfHeight] = [box.half[across], box.half[up]];
    const axes = [through, across, up].flatMap((axis) => [...axisOf(axis)]);
    this.#frame = Float64Array.of(...box.centre, ...axes, halfWidth, halfHeight);
    // In a flat world an opening has no height, and counts as square.
    this.area = 4 * (halfWidth * halfHeight || (halfWidth + halfHeight) ** 2);
  }

  beyond(room: Room): Room {
    return this.rooms[this.rooms[0] === room ? 1 : 0];
  }

  roomAt(point: Point): Room {
    return this.rooms[offset(this.#frame, point, THROUGH) > 0 ? 1 : 0];
  }

  /** 1 in the opening, falling to 0 at half of its depth from it, in every direction. */
  nearness(point: Point): number {
    const frame = this.#frame;
    const across = Math.max(Math.abs(offset(frame, point, ACROSS)) - frame[HALF_WIDTH], 0);
    const up = Math.max(Math.abs(offset(frame, point, UP)) - frame[HALF_HEIGHT], 0);
    const through = offset(frame, point, THROUGH);
    const distance = Math.sqrt(across * across + up * up + through * through);
    return distance < this.margin ? 1 - distance / this.margin : 0;
  }

  /** Finds the point of the opening that the shortest way between two others goes through. */
  cross(from: Point, to: Point, result: Point): void {
    const frame = this.#frame;
    const fromDepth = Math.abs(offset(frame, from, THROUGH));
    const toDepth = Math.abs(offset(frame, to, THROUGH));
    const fromAcross = offset(frame, from, ACROSS);
    const toAcross = offset(frame, to, ACROSS);
    let share = fromDepth / (fromDepth + toDepth) || 0;
    let across = fromAcross + (toAcross - fromAcross) * share;
    if (Math.abs(across) > frame[HALF_WIDTH]) {
      // Round a jamb, the way climbs evenly along its two legs.
      across = Math.sign(across) * frame[HALF_WIDTH];
      const before = Math.sqrt((fromAcross - across) ** 2 + fromDepth * fromDepth);
      share = before / (before + Math.sqrt((toAcross - across) ** 2 + toDepth * toDepth)) || 0;
    }
    const fromUp = offset(frame, from, UP);
    const wantedUp = fromUp + (offset(frame, to, UP) - fromUp) * share;
    const up = clamp(wantedUp, -frame[HALF_HEIGHT], frame[HALF_HEIGHT]);
    for (let axis = 0; axis < 3; axis++) {
      result[axis] = frame[axis] + across * frame[ACROSS + axis] + up * frame[UP + axis];
    }
  }

  nearest(point: Point, result: Point): void {
    const frame = this.#frame;
    const across = clamp(offset(frame, point, ACROSS), -frame[HALF_WIDTH], frame[HALF_WIDTH]);
    const up = clamp(offset(frame, point, UP), -frame[HALF_HEIGHT], frame[HALF_HEIGHT]);
    for (let axis = 0; axis < 3; axis++) {
      result[axis] = frame[axis] + across * frame[ACROSS + axis] + up * frame[UP + axis];
    }
  }
}
