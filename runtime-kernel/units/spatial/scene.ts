import type { Bus, Emitter, Engine, Listener, Voice } from "../../engine/index.ts";
import { GLOBAL } from "../../link/protocol.ts";
import type { Obstacle } from "../../link/spatial/project-obstacles.ts";
import type { Heard, Hearing } from "./hearing.ts";
import type { PanLaw } from "./pan-law.ts";
import type { Positioner } from "./positioner.ts";
import { Spot } from "./spot.ts";

/** Takes over a voice's panning, as headphone rendering does. */
export interface Panner {
  /** Call it once the connections are panned. `share` of the sound, 0 to 1, is at `spot`. */
  aim(spot?: Spot, share?: number): void;
}

/** What rooms put between a spot and its listener. */
export interface Walls {
  /** Undefined if nothing is in the way. The result is overwritten by the next call. */
  hear(hearing: Hearing, spot: Spot): Heard | undefined;
  /** From 0 to 100. */
  amountOf(obstacle: Obstacle, spot: Spot): number;
}

/** Takes over positioning once a game has several listeners. */
export interface Audience {
  /** Returns what the nearest listener hears, or nothing to leave the subject to its own. */
  position(positioner: Positioner, emitter: Emitter): Heard | undefined;
  nearestTo(emitter: Emitter): Listener | undefined;
}

/** What the game has said of one emitter, and its geometry, which all of its voices share. */
export class Placement {
  readonly own = new Spot();
  /** Its own spot, unless the game gave it several positions. */
  spots = [this.own];
  /** The spot that is nearest. */
  nearest = this.own;
  scale = 1;
  /** From 0 to 100. */
  obstacles?: Record<Obstacle, number>;
  /** Works out what is heard of several spots. */
  combine?: (hearing: Hearing, spots: Spot[]) => Heard;
  createPanner?: (subject: Voice | Bus) => Panner | undefined;
  /** From whom it was last measured, and the sum of that one's and the emitter's versions then. */
  listener?: Listener;
  version = -1;
}

/** Where every emitter is. */
export class Scene {
  readonly leftHanded: boolean;
  /** The emitters at which the game has put buses, by the bus's ID. */
  readonly busEmitters = new Map<number, Emitter>();
  walls?: Walls;
  /** By the number of its handle. */
  readonly listeners = new Map<number, Listener>();
  readonly positioners = new WeakMap<Bus, Positioner>();
  audience?: Audience;
  /** In place of the speakers'. */
  panLaw?: PanLaw;
  readonly #placements = new WeakMap<Emitter, Placement>();

  constructor(engine: Engine) {
    this.leftHanded = engine.options.handedness === "left";
    this.listeners.set(GLOBAL, engine.listener);
  }

  /** The nearest of those that hear an emitter. */
  listenerOf(emitter: Emitter): Listener {
    return this.audience?.nearestTo(emitter) ?? this.listeners.get(GLOBAL)!;
  }

  /** Raise the emitter's version after changing what this returns. */
  placement(emitter: Emitter): Placement {
    let placement = this.#placements.get(emitter);
    if (!placement) this.#placements.set(emitter, (placement = new Placement()));
    return placement;
  }

  /** Brings an emitter's geometry up to date, once for all that ask. */
  measure(emitter: Emitter, listener: Listener, placement = this.placement(emitter)): Placement {
    const version = listener.version + emitter.version;
    if (placement.version === version && placement.listener === listener) return placement;
    placement.listener = listener;
    placement.version = version;

    const { own } = placement;
    own.position = emitter.position;
    // Several positions take the emitter's own away, so one that it has now is newer than they.
    if (own.position && placement.spots[0] !== own) placement.spots = [own];
    placement.nearest = placement.spots[0];
    for (const spot of placement.spots) {
      spot.measure(listener, listener.probe?.position);
      if (spot.distance < placement.nearest.distance) placement.nearest = spot;
    }
    return placement;
  }
}

function createScene(engine: Engine): Scene {
  return new Scene(engine);
}

export function sceneOf(engine: Engine): Scene {
  return engine.use(createScene);
}
