import type { Portal } from "./portal.ts";
import type { Reverb } from "./reverbs.ts";
import type { Solid } from "./solid.ts";

/** A room, or the outdoors, which has no solid and no walls. */
export class Room {
  readonly solid?: Solid;
  /** From 0 to 100. */
  readonly loss: number;
  readonly portals: Portal[] = [];
  reverb?: Reverb = undefined;
  /** The linear gain of sends to its reverb. */
  level = 1;
  isRemoved = false;

  constructor(solid?: Solid, loss = 0) {
    this.solid = solid;
    this.loss = loss;
  }
}
