import type { RampCurve } from "../../host/game-mix/faders.ts";

/** The exponential curve spans 100 dB, and the logarithmic one two decades of time. */
const EXPONENTIAL_SPAN = 1e5;
const LOGARITHMIC_SPAN = 100;

function rise(curve: RampCurve | undefined, t: number): number {
  if (curve === "exponential") return (EXPONENTIAL_SPAN ** t - 1) / (EXPONENTIAL_SPAN - 1);
  if (curve !== "logarithmic") return t;
  return Math.log1p((LOGARITHMIC_SPAN - 1) * t) / Math.log(LOGARITHMIC_SPAN);
}

/** A level on its way to another. A fall is the rise played backwards. */
export class Glide {
  target: number;
  /** The frame from which it is at its target. */
  end = 0;
  #from: number;
  #start = 0;
  #curve?: RampCurve;

  constructor(value: number) {
    this.target = this.#from = value;
  }

  at(frame: number): number {
    const { target } = this;
    const from = this.#from;
    if (frame >= this.end) return target;
    if (frame <= this.#start) return from;
    const t = (frame - this.#start) / (this.end - this.#start);
    return from < target
      ? from + (target - from) * rise(this.#curve, t)
      : target + (from - target) * rise(this.#curve, 1 - t);
  }

  move(target: number, frame: number, frames: number, curve?: RampCurve): void {
    this.#from = this.at(frame);
    this.target = target;
    this.#start = frame;
    this.end = frame + frames;
    this.#curve = curve;
  }
}
