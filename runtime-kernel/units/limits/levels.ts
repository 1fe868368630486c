import type { Bus, Destination, Outlet, Playback } from "../../engine/index.ts";

/** Works out levels at the output, in dB. A bus's is worked out once for each occasion. */
export class Levels {
  readonly #buses = new Map<Destination, { occasion: number; level: number }>();

  /** The level of what enters an outlet, by its loudest way to the output. */
  through(outlet: Outlet, occasion: number): number {
    let loudest = -Infinity;
    for (const { volume, destination } of outlet.connections) {
      loudest = Math.max(loudest, volume + this.#from(destination, occasion));
    }
    return outlet.volume + loudest;
  }

  #from(destination: Destination, occasion: number): number {
    if (!("outlet" in destination)) return 0;
    let known = this.#buses.get(destination);
    if (!known) this.#buses.set(destination, (known = { occasion: -1, level: 0 }));
    if (known.occasion !== occasion) {
      known.occasion = occasion;
      const bus = destination as Bus;
      // A bus that nothing feeds does not follow changes by itself.
      bus.update();
      known.level = this.through(bus.outlet, occasion);
    }
    return known.level;
  }
}

export function createLevels(): Levels {
  return new Levels();
}

/**
 * The gain of the fades over a playback, less `ignored`. A rising fade counts as where it is going,
 * so that nothing is lost as it fades in.
 */
export function fadeGain(playback: Playback, ignored: object): number {
  const { now } = playback.engine;
  let gain = 1;
  for (let at: Playback | undefined = playback; at; at = at.parent) {
    for (const fade of at.fades) {
      if (fade !== ignored) gain *= Math.max(fade.at(now - at.lag), fade.to);
    }
  }
  return gain;
}
