import type { Engine } from "./engine.ts";
import type { Emitter } from "./interface.ts";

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
  version = 0;
  readonly #engine: Engine;
  #axes?: Axes;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get axes(): Axes {
    return (this.#axes ??= restingAxes(this.#engine.options.handedness === "left"));
  }

  /** Call it after moving or turning it, or its probe. */
  moved(): void {
    this.version++;
    this.updateFollowers();
  }

  /** Has the levels worked out again of its voices and buses that depend on where it is. */
  updateFollowers(): void {
    const { voices, mixer } = this.#engine;
    for (const voice of voices)
      if (voice.followsListener && voice.listener === this) voice.stale = true;
    for (const bus of mixer.buses)
      if (bus.followsListener && bus.listener === this) bus.stale = true;
  }
}
