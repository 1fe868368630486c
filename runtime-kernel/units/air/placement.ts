import type { AirSettings } from "../../link/sources/air.ts";

/** Nearer than this percentage of the scene, a sound closes in on the centre. @inferred */
const CENTRE_RADIUS = 5;

/** A place in the scene, in percent of its size, and the gains that it is heard with. */
export class Placement {
  x = 0;
  y = 0;
  /** In percent of the scene's size. */
  minDistance = 100;
  rollOff = 0;
  /** A mono source has only this. */
  left = 0;
  right = 0;

  work(channels: AirSettings["channels"]): void {
    const { x, y } = this;
    const distance = Math.sqrt(x * x + y * y);
    const gain = Math.max(distance / this.minDistance, 1) ** -this.rollOff;
    const across = x / Math.max(distance, CENTRE_RADIUS);
    const ahead = y / Math.max(distance, CENTRE_RADIUS);
    if (channels === "mono") this.left = gain;
    else if (channels === "stereo") {
      this.left = gain * Math.sqrt(Math.max(1 - across, 0) / 2);
      this.right = gain * Math.sqrt(Math.max(1 + across, 0) / 2);
    } else {
      // A corner's neighbours have half its power. The rear pair folds in at half of its own.
      const toFrontLeft = (ahead - across) * Math.SQRT1_2;
      const toFrontRight = (ahead + across) * Math.SQRT1_2;
      this.left = gain * Math.sqrt((1 + toFrontLeft + (1 - toFrontRight) / 2) / 4);
      this.right = gain * Math.sqrt((1 + toFrontRight + (1 - toFrontLeft) / 2) / 4);
    }
  }
}
