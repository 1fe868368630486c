import type { BusRecord, Engine } from "../../engine/index.ts";
import type { Shape } from "../../link/spatial/shapes.ts";
import type { Spot } from "../spatial/spot.ts";
import { Grid, type Located } from "./grid.ts";
import { addFeeder } from "./placed-sends.ts";
import { Feeds, type Feeder, type Reverb } from "./reverbs.ts";
import { ON_SURFACE, Solid, type Point } from "./solid.ts";

/** As many as the Unity integration gives one game object. */
const MAX_SENDS = 4;

/** Its `margin` is its blend. */
interface Zone extends Located {
  readonly reverb: Reverb;
  readonly level: number;
  readonly priority: number;
}

/** 1 inside a zone, falling in a line to 0 across its blend. */
function weightOf({ solid, margin }: Zone, point: Point): number {
  const distance = solid.distance(point);
  return distance <= ON_SURFACE ? 1 : Math.max(1 - distance / margin, 0);
}

class Zones implements Feeder {
  readonly #zones = new Map<number, Zone>();
  /** What higher priorities have sent. */
  readonly #above = new Feeds();
  #grid?: Grid<Zone>;

  set(id: number, zone?: Zone): void {
    if (zone) this.#zones.set(id, zone);
    else this.#zones.delete(id);
    this.#grid = undefined;
  }

  /** Each priority shares out what those above it have left. */
  feed(spot: Spot, feeds: Feeds): void {
    const point = spot.position ?? spot.listener.position;
    const above = this.#above;
    const first = feeds.count;
    this.#grid ??= new Grid([...this.#zones.values()].sort((a, b) => b.priority - a.priority));
    let priority = Infinity;
    let left = 1;
    let taken = 0;
    above.count = 0;
    for (const zone of this.#grid.near(point)) {
      const { reverb } = zone;
      if (zone.priority < priority) {
        priority = zone.priority;
        left *= 1 - taken;
        taken = 0;
        for (let at = first; at < feeds.count; at++)
          above.raise(feeds.reverbs[at], feeds.levels[at]);
      }
      const weight = weightOf(zone, point);
      taken = Math.max(taken, weight);
      if (feeds.count - first < MAX_SENDS || feeds.levelOf(reverb)) {
        feeds.raise(reverb, above.levelOf(reverb) + left * weight * zone.level);
      }
    }
  }
}

function createZones(engine: Engine): Zones {
  const zones = new Zones();
  addFeeder(engine, zones);
  return zones;
}

/** Zones of one bus share a send, so it holds its level from one into the next. */
function reverbOf(engine: Engine, bus: BusRecord): Reverb {
  const reverbs = engine.use(createReverbs);
  if (!reverbs.has(bus)) {
    reverbs.set(bus, { bus, instanceFor: (listener) => engine.mixer.bus(bus, listener) });
  }
  return reverbs.get(bus)!;
}

function createReverbs(): WeakMap<BusRecord, Reverb> {
  return new WeakMap();
}

type Settings = [shape: Shape, bus: BusRecord, level: number, priority: number, blend: number];

/** Without settings, the zone is removed. */
export function command(engine: Engine, id: number, settings?: Settings): void {
  const zones = engine.use(createZones);
  engine.version++;
  if (!settings) return zones.set(id);
  const [shape, bus, level, priority, margin] = settings;
  zones.set(id, {
    solid: new Solid(shape),
    reverb: reverbOf(engine, bus),
    level,
    priority,
    margin,
  });
}
