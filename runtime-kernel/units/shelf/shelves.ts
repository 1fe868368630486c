import { clamp, lineage, Voice } from "../../engine/index.ts";
import type { Bus, Connection, Tap } from "../../engine/index.ts";
import type { ShelfEmphasis } from "../../link/mixing/shelf-emphasis.ts";
import { addTap } from "../mixing/taps.ts";
import type { Way } from "../spatial/positioner.ts";
import { DualShelf } from "./filter.ts";

/** Wwise's range, in dB either way. */
const MOST_GAIN = 200;

/** A sample-accurate join hands a filter on to the next voice. */
const keyOf = (connection: Connection): Connection => connection.forebear ?? connection;

function createFilters(): WeakMap<Connection, DualShelf> {
  return new WeakMap();
}

/** The project's setting, from the root bus. */
function emphasisOf(subject: Voice | Bus): number {
  const buses = lineage(subject instanceof Voice ? subject.node.bus : subject.record);
  const features = buses.flatMap(({ features = [] }) => features as readonly ShelfEmphasis[]);
  return clamp(features.find(({ emphasis }) => emphasis)?.emphasis ?? 0, -1, 1);
}

/**
 * The dual-shelf filters of one voice or bus. All that acts on a connection is summed, in dB, into
 * one filter. While every sum is 0 the tap is idle, and a voice keeps to its fastest loops.
 */
export class Shelves implements Tap {
  /** Level stages add to these. Every update starts them from 0. */
  all = 0;
  dry = 0;
  gameSends = 0;
  /** What position adds, which differs between listeners. */
  readonly #placed = new WeakMap<Connection, { decibels: number }>();
  readonly #filters: WeakMap<Connection, DualShelf>;
  readonly #subject: Voice | Bus;
  #hasChanged = true;
  #isOn = false;

  constructor(subject: Voice | Bus) {
    const { engine, outlet } = subject;
    this.#subject = subject;
    this.#filters = engine.use(createFilters);
    addTap(outlet, this, "title");
    outlet.stages.add("filters", () => {
      this.all = this.dry = this.gameSends = 0;
      this.#hasChanged = true;
      for (const connection of outlet.connections) this.place(connection, 0);
    });
  }

  place(connection: Connection, decibels: number): void {
    const placed = this.#placed.get(connection);
    if (placed) placed.decibels = decibels;
    else if (decibels) this.#placed.set(connection, { decibels });
  }

  isBusy(): boolean {
    if (!this.#hasChanged && !this.#isOn) return false;
    this.#isOn = false;
    for (const connection of this.#subject.outlet.connections) {
      if (this.#hasChanged) this.#aim(connection);
      if (this.#filters.get(keyOf(connection))?.isOn) this.#isOn = true;
    }
    this.#hasChanged = false;
    return this.#isOn;
  }

  work(way: Connection, buffers: Float32Array[], from: number, to: number): void {
    this.#filters.get(keyOf(way))?.process(buffers, from, to);
  }

  gain(): number {
    return 1;
  }

  #aim(way: Way): void {
    const ofRole = way.role === "game" ? this.gameSends : way.role ? 0 : this.dry;
    const sum = this.all + ofRole + (this.#placed.get(way)?.decibels ?? 0);
    let filter = this.#filters.get(keyOf(way));
    if (!filter) {
      if (!sum) return;
      const subject = this.#subject;
      const channels = way.destination.buffers.length;
      filter = new DualShelf(subject.engine.sampleRate, channels, emphasisOf(subject));
      this.#filters.set(keyOf(way), filter);
    }
    filter.set(clamp(sum, -MOST_GAIN, MOST_GAIN) || 0, way.remaining >= 0);
  }
}

function createShelves(): WeakMap<Voice | Bus, Shelves> {
  return new WeakMap();
}

export function shelvesOf(subject: Voice | Bus): Shelves {
  const shelves = subject.engine.use(createShelves);
  if (!shelves.has(subject)) shelves.set(subject, new Shelves(subject));
  return shelves.get(subject)!;
}
