import { clamp } from "../../engine/index.ts";
import { AHEAD, along } from "../spatial/axes.ts";
import { Spot } from "../spatial/spot.ts";
import { MAX_DEPTH, type Way } from "./field.ts";
import type { Portal } from "./portal.ts";
import { copyPoint, distanceBetween, ON_SURFACE, type Point } from "./solid.ts";

/** A straight line's rounding bends it by less than this, in percent. */
export const STRAIGHT = 1e-4;

/** Room for the corners of one path: its source, a point in each portal, and the listener. */
export class Corners {
  readonly points = Array.from({ length: MAX_DEPTH + 2 }, () => new Float64Array(3));
  readonly portals: Portal[] = [];

  /** Pulls a string from a source, through a way's portals, to the listener. */
  pull(way: Way, source: Point | undefined, listener: Point): void {
    const { points, portals } = this;
    const { depth } = way;
    copyPoint(source ?? way.point, points[0]);
    copyPoint(listener, points[depth + 1]);
    for (let at = 1, step = way; at <= depth; at++, step = step.previous!) {
      portals[at] = step.portal;
      step.portal.cross(points[at - 1], listener, points[at]);
    }
    for (let at = depth - 1; at >= 1; at--)
      portals[at].cross(points[at - 1], points[at + 1], points[at]);
    for (let at = 2; at <= depth; at++)
      portals[at].cross(points[at - 1], points[at + 1], points[at]);
  }
}

/** An angle by its cosine, where a half turn is 100. */
function bendOf(cosine: number): number {
  return cosine > 1 - 1e-12 ? 0 : (100 * Math.acos(Math.max(cosine, -1))) / Math.PI;
}

/** One way by which a source's sound gets to the listener through portals. */
export class Path {
  way!: Way;
  /** For ranking. Lower is louder. */
  cost = 0;
  length = 0;
  /** The sum of its bends, from 0 to 100. */
  diffraction = 0;
  /** The same for reverb, which leaves its room square to the portal. */
  wetDiffraction = 0;
  readonly #spot = new Spot(new Float64Array(3));
  /** The directions in which it leaves the source and reaches the listener. */
  readonly #leaving = new Float64Array(3);
  readonly #arriving = new Float64Array(3);

  /** A source with no position fills its room, and sounds from the room's portal. */
  trace(source: Point | undefined, listener: Point, corners: Corners): void {
    const { way } = this;
    const { points } = corners;
    const heading = this.#arriving;
    const outwards = way.portal.rooms[0] === way.room ? 1 : -1;
    corners.pull(way, source, listener);
    for (let axis = 0; axis < 3; axis++) heading[axis] = outwards * way.portal.normal[axis];
    copyPoint(heading, this.#leaving);

    let total = 0;
    let dry = 0;
    let wet = 0;
    let isFirstBend = true;
    for (let leg = 0; leg <= way.depth; leg++) {
      const from = points[leg];
      const to = points[leg + 1];
      const length = distanceBetween(from, to);
      if (length < ON_SURFACE) continue;
      const x = (to[0] - from[0]) / length;
      const y = (to[1] - from[1]) / length;
      const z = (to[2] - from[2]) / length;
      if (leg && (dry < 100 || wet < 100)) {
        const bend = bendOf(along(heading, 0, x, y, z));
        if (total || !source) dry += bend;
        wet += isFirstBend ? bendOf(outwards * along(way.portal.normal, 0, x, y, z)) : bend;
        isFirstBend = false;
      }
      heading[0] = x;
      heading[1] = y;
      heading[2] = z;
      if (!total) copyPoint(heading, this.#leaving);
      total += length;
    }
    this.length = total;
    this.diffraction = Math.min(dry, 100);
    this.wetDiffraction = Math.min(wet, this.diffraction);
  }

  /** Where the source seems to be: beyond the nearest portal, as far off as the path is long. */
  apparent(source: Spot): Spot {
    const spot = this.#spot;
    const { listener, axes } = source;
    const length = Math.max(this.length, ON_SURFACE);
    for (let axis = 0; axis < 3; axis++) {
      spot.position![axis] = listener.position[axis] - length * this.#arriving[axis];
    }
    spot.axes = axes;
    spot.measure(listener);
    if (listener.probe?.position && !source.extent) {
      // A probe gains or loses what it does on the straight line.
      const gained = distanceBetween(source.position!, listener.position) - source.distance;
      spot.distance = Math.max(length - gained, 0);
    }
    if (axes) {
      const leaving = this.#leaving;
      spot.emitterCone = Math.acos(
        clamp(along(axes, AHEAD, leaving[0], leaving[1], leaving[2]), -1, 1),
      );
    }
    spot.mostSpread = this.way.aperture;
    spot.leastSpread = source.extent ? spot.mostSpread : 0;
    return spot;
  }
}
