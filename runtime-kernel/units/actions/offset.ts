import { clamp, Ramp, type Holder } from "../../engine/index.ts";
import type { OffsetProperty } from "../../link/actions/set-property.ts";
import type { CurveShape } from "../../link/records.ts";

const LIMITS: Record<OffsetProperty, number> = {
  volume: 200,
  busVolume: 200,
  mute: Infinity,
  pitch: 4800,
  lowPass: 100,
  highPass: 100,
};

/** What actions have added to one property of one node or bus. */
export class Offset implements Holder {
  readonly kind: string;
  readonly id: number;
  readonly property: OffsetProperty;
  /** Where it is, or is heading. */
  goal = 0;
  /** Levels fade as gains, as Play and Stop do. */
  readonly #isLevel: boolean;
  readonly #ramp: Ramp;

  constructor(kind: string, id: number, property: OffsetProperty) {
    this.kind = kind;
    this.id = id;
    this.property = property;
    this.#isLevel = property === "volume" || property === "busVolume" || property === "mute";
    this.#ramp = new Ramp(this.#isLevel ? 1 : 0);
  }

  hasArrived(frame: number): boolean {
    return frame >= this.#ramp.end;
  }

  at(frame: number): number {
    if (this.hasArrived(frame)) return this.goal;
    const value = this.#ramp.at(frame);
    return this.#isLevel ? 20 * Math.log10(value) : value;
  }

  move(to: number, frame: number, frames: number, shape?: CurveShape): void {
    this.goal = clamp(to, -LIMITS[this.property], LIMITS[this.property]);
    this.#ramp.move(this.#isLevel ? 10 ** (this.goal / 20) : this.goal, frame, frames, shape);
  }
}
