import { clamp, type Listener } from "../../engine/index.ts";
import { AHEAD, along, RIGHT, UP, type Axes } from "./axes.ts";

export const DEGREES = 180 / Math.PI;

/** Nearer than this, rounding decides the direction, so a source counts as at the listener. */
const NO_DISTANCE = 1e-9;

/** Something with a size, which sounds from a point that depends on where it is heard from. */
export interface Extent {
  /** Sets the spot's position and its least spread. */
  place(spot: Spot, heardFrom: Float64Array): void;
}

/** One place that sound comes from, and how it lies from the listener. Angles are in radians. */
export class Spot {
  /** Without one, it is at the listener. */
  position?: Float64Array;
  /** Without them, it faces the listener. */
  axes?: Axes;
  /** It is away from the listener, and so has a direction. */
  apart = false;
  /** For attenuation: from the distance probe, if there is one. */
  distance = 0;
  /** Positive to the right. */
  azimuth = 0;
  elevation = 0;
  /** Between its front and the way to the listener. */
  emitterCone = 0;
  /** How far to the right of the listener's front its own front points. */
  turn = 0;
  /** Its own size, and any opening that it is heard through, bound its spread, from 0 to 1. */
  leastSpread = 0;
  mostSpread = 1;
  readonly extent?: Extent;
  /** From whom it was last measured. */
  listener!: Listener;

  constructor(position?: Float64Array, axes?: Axes, extent?: Extent) {
    this.position = position;
    this.axes = axes;
    this.extent = extent;
  }

  measure(listener: Listener, probe?: Float64Array): void {
    this.listener = listener;
    this.extent?.place(this, probe ?? listener.position);
    const { position, axes } = this;
    this.apart = false;
    this.distance = this.azimuth = this.elevation = this.emitterCone = this.turn = 0;
    if (!position) return;

    const x = position[0] - listener.position[0];
    const y = position[1] - listener.position[1];
    const z = position[2] - listener.position[2];
    const length = Math.sqrt(x * x + y * y + z * z);
    this.distance = probe
      ? Math.sqrt(
          (position[0] - probe[0]) ** 2 +
            (position[1] - probe[1]) ** 2 +
            (position[2] - probe[2]) ** 2,
        )
      : length;
    if (length < NO_DISTANCE || length === Infinity) return;

    const view = listener.axes;
    this.apart = true;
    // Adding 0 turns -0 into 0, which atan2 would take for behind.
    this.azimuth = Math.atan2(along(view, RIGHT, x, y, z) + 0, along(view, AHEAD, x, y, z) + 0);
    this.elevation = Math.asin(clamp(along(view, UP, x, y, z) / length, -1, 1));
    if (!axes) return;
    this.emitterCone = Math.acos(clamp(-along(axes, AHEAD, x, y, z) / length, -1, 1));
    this.turn = Math.atan2(
      along(view, RIGHT, axes[AHEAD], axes[AHEAD + 1], axes[AHEAD + 2]),
      along(view, AHEAD, axes[AHEAD], axes[AHEAD + 1], axes[AHEAD + 2]),
    );
  }
}
