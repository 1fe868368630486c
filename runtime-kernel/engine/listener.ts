import type { Emitter, Subject } from "./interface.ts";

/** Unit vectors for right, up and ahead, three numbers each, in the game's coordinates. */
export type Axes = Float64Array;

/** The axes of something that has not been turned. */
export function restingAxes(leftHanded: boolean): Axes {
  return Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, leftHanded ? 1 : -1);
}

/** A place from which the game is heard. Each has its own instance of every bus. */
export class Listener {
  readonly position = new Float64Array(3);
  /** Attenuation distances are measured from here. */
  probe?: Emitter;
  /** The voices and buses whose levels depend on where it is. */
  readonly followers = new Set<Subject>();
  version = 0;
  readonly #leftHanded: boolean;
  #axes?: Axes;

  constructor(leftHanded: boolean) {
    this.#leftHanded = leftHanded;
  }

  get axes(): Axes {
    return (this.#axes ??= restingAxes(this.#leftHanded));
  }

  /** Call it after moving or turning it, or its probe. */
  moved(): void {
    this.version++;
    for (const subject of this.followers) subject.stale = true;
  }
}
