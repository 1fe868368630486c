import { isBus, type Bus, type Outlet } from "../../engine/index.ts";

interface Measured {
  occasion: number;
  level: number;
}

const OUTPUT: Measured = { occasion: 0, level: 0 };

/** Works out levels at the output, in dB. A bus's is worked out once for each occasion. */
export class Levels {
  #changed = false;
  /** Weak, since the buses of rooms and listeners come and go. */
  readonly #buses = new WeakMap<Bus, Measured>();
  /** A fraction that a call returns is allocated, so results are left in one of these. */
  readonly #result: Measured = { occasion: 0, level: 0 };

  /** The level of what enters an outlet, by its loudest way to the output. */
  through(outlet: Outlet, occasion: number): Readonly<Measured> {
    this.#measure(outlet, occasion, this.#result);
    return this.#result;
  }

  /** Whether the level of any bus on a voice's way has changed since this was last asked. */
  changed(buses: readonly Bus[], occasion: number): boolean {
    for (const bus of buses) if (this.#buses.has(bus)) this.#from(bus, occasion);
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  #measure(outlet: Outlet, occasion: number, result: Measured): void {
    const { connections } = outlet;
    result.level = -Infinity;
    for (let at = 0; at < connections.length; at++) {
      const { volume, destination } = connections[at];
      const beyond = isBus(destination) ? this.#from(destination, occasion) : OUTPUT;
      result.level = Math.max(result.level, outlet.volume + volume + beyond.level);
    }
  }

  #from(bus: Bus, occasion: number): Measured {
    let known = this.#buses.get(bus);
    if (!known) this.#buses.set(bus, (known = { occasion: -1, level: 0 }));
    if (known.occasion !== occasion) {
      const { level } = known;
      known.occasion = occasion;
      // A bus that nothing feeds does not follow changes by itself.
      bus.update();
      this.#measure(bus.outlet, occasion, known);
      if (known.level !== level) this.#changed = true;
    }
    return known;
  }
}

export function createLevels(): Levels {
  return new Levels();
}
