import type { CurveShape } from "../link/records.ts";
import { shaped } from "./math.ts";

/** A value on its way to another, as a function of the frame. */
export class Ramp {
  from: number;
  to: number;
  start = 0;
  end = 0;
  shape?: CurveShape;

  constructor(value: number) {
    this.from = this.to = value;
  }

  at(frame: number): number {
    if (frame >= this.end) return this.to;
    // A voice that starts within a rendered slice can ask before a move that takes no time.
    if (frame <= this.start) return this.from;
    const progress = (frame - this.start) / (this.end - this.start);
    return this.from + (this.to - this.from) * shaped(this.shape, progress);
  }

  copyFrom({ from, to, start, end, shape }: Ramp): void {
    Object.assign(this, { from, to, start, end, shape });
  }

  /** Sets off from wherever it is at `frame`. */
  move(to: number, frame: number, frames: number, shape?: CurveShape): void {
    this.from = this.at(frame);
    this.to = to;
    this.start = frame;
    this.end = frame + frames;
    this.shape = shape;
  }
}
