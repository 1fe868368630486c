import { shaped } from "../../engine/index.ts";
import type { AirPoint, Automated } from "../../link/sources/air.ts";

/** From −1 to 1. */
export function eitherWay(random: () => number): number {
  return 2 * random() - 1;
}

/** Where a source is in its pass. Fractions travel in fields, since V8 would box an argument. */
export interface Moment {
  /** From 0 to 1. */
  progress: number;
  /** The same, in the seconds that curves are drawn in. */
  time: number;
  /** The real seconds since the moment before. */
  elapsed: number;
  /** The voice's pitch, as a ratio. */
  pitch: number;
}

/** A setting, plus this play's random offset, plus its curve, kept within limits. */
export class Automation<Name extends string> {
  value = 0;
  /** The value without the curve. */
  base = 0;
  points: readonly AirPoint[];
  readonly #name: Name;
  readonly #randomName: `${Name}Random`;
  readonly #draw: number;
  readonly #min: number;
  readonly #max: number;

  constructor(
    name: Name,
    settings: Automated<Name>,
    random: () => number,
    min: number,
    max: number,
  ) {
    this.#min = min;
    this.#max = max;
    this.#name = name;
    this.#randomName = `${name}Random`;
    this.#draw = eitherWay(random);
    this.points = (settings[`${name}Curve`] as readonly AirPoint[] | undefined) ?? [];
    this.update(settings);
  }

  update(settings: Automated<Name>): void {
    const range = (settings[this.#randomName] as number | undefined) ?? 0;
    this.base = settings[this.#name] + this.#draw * range || 0;
  }

  moveTo(moment: Pick<Moment, "time">): void {
    this.value = this.base;
    if (this.points.length) this.#addCurve(moment);
    this.value = Math.min(Math.max(this.value, this.#min), this.#max);
  }

  /** Outside its points a curve holds its end value. */
  #addCurve({ time }: Pick<Moment, "time">): void {
    const { points } = this;
    let index = 0;
    while (index + 1 < points.length && points[index + 1].time <= time) index++;
    const left = points[index];
    this.value += left.value;
    if (index + 1 === points.length || time <= left.time) return;
    const right = points[index + 1];
    const share = (time - left.time) / (right.time - left.time);
    const shape = left.interpolation;
    this.value += (right.value - left.value) * (shape ? shaped(shape, share) : share);
  }
}
