import { Connection, isBus, Voice, type Bus, type Listener } from "../../engine/index.ts";
import { sortBuses } from "../mixing/bus-graph.ts";
import type { Way } from "../spatial/positioner.ts";

/** A way to a listener that no longer hears it has ramped to silence after this long. */
const RETIRING_SECONDS = 0.1;

/** A copy of one of a subject's own connections, into another listener's instance of the bus. */
class Branch extends Connection {
  readonly trunk: Connection;
  readonly role?: string;
  /** The frame from which it can be removed. */
  silentFrom = Infinity;

  constructor(trunk: Way, bus: Bus) {
    super(bus.engine, bus);
    this.trunk = trunk;
    this.role = trunk.role;
  }
}

/** Who hears through a connection. Nobody, if it leads straight to the output. */
export function listenerOf({ destination }: Connection): Listener | undefined {
  return isBus(destination) ? destination.listener : undefined;
}

/** Takes one voice, or one emitter's bus, to each of its listeners. */
export class Fan {
  readonly #subject: Voice | Bus;
  readonly #listeners: () => readonly Listener[];
  #branches: Branch[] = [];

  constructor(subject: Voice | Bus, listeners: () => readonly Listener[]) {
    this.#subject = subject;
    this.#listeners = listeners;
    subject.outlet.stages.add("speakers", () => this.#copyLevels());
  }

  /** Adds the branches that are missing. Not while the mixer renders, since it can make buses. */
  grow(fadesIn: boolean): void {
    const subject = this.#subject;
    const { engine, outlet } = subject;
    const before = this.#branches.length;
    this.#forEachMissing((trunk, listener) => {
      const { record, owner } = trunk.destination as Bus;
      const branch = new Branch(trunk, engine.mixer.bus(record, listener, owner));
      if (fadesIn) branch.fadeIn();
      this.#branches.push(branch);
      outlet.connections.push(branch);
    });
    if (this.#branches.length === before || subject instanceof Voice) return;
    subject.stale = true;
    sortBuses(engine);
  }

  #forEachMissing(visit: (trunk: Connection, listener: Listener) => void): void {
    for (const trunk of this.#subject.outlet.connections) {
      const own = listenerOf(trunk);
      if (!own || trunk instanceof Branch) continue;
      for (const listener of this.#listeners()) {
        if (listener !== own && !this.#has(trunk, listener)) visit(trunk, listener);
      }
    }
  }

  #has(trunk: Connection, listener: Listener): boolean {
    for (const branch of this.#branches) {
      if (branch.trunk === trunk && listenerOf(branch) === listener) return true;
    }
    return false;
  }

  readonly #growSoon = (): void => {
    const subject = this.#subject;
    if (subject instanceof Voice) this.grow(subject.state !== "scheduled");
    else subject.engine.scheduler.add(subject.engine.now, () => this.grow(true));
  };

  /** Each branch starts from its trunk's levels, as they are before any listener's position. */
  #copyLevels(): void {
    const listeners = this.#listeners();
    const { connections } = this.#subject.outlet;
    this.#forEachMissing(this.#growSoon);
    for (const branch of this.#branches) {
      const { trunk } = branch;
      if (branch.matrix.length < trunk.matrix.length) {
        branch.centre(trunk.matrix.length / trunk.destination.buffers.length);
      }
      branch.matrix.set(trunk.matrix);
      branch.volume = trunk.volume;
      branch.lowPass = trunk.lowPass;
      branch.highPass = trunk.highPass;
      if (listeners.includes(listenerOf(branch)!) && connections.includes(trunk)) {
        branch.silentFrom = Infinity;
      } else this.#retire(branch);
    }
    for (const connection of connections) {
      const listener = listenerOf(connection);
      if (listener && !listeners.includes(listener)) connection.volume = -Infinity;
    }
  }

  #retire(branch: Branch): void {
    const { engine, outlet } = this.#subject;
    branch.volume = -Infinity;
    if (branch.silentFrom < Infinity) return;
    branch.silentFrom = engine.now + engine.frames(RETIRING_SECONDS);
    engine.scheduler.add(branch.silentFrom, () => {
      if (branch.silentFrom > engine.now || !this.#branches.includes(branch)) return;
      this.#branches = this.#branches.filter((other) => other !== branch);
      outlet.connections.splice(outlet.connections.indexOf(branch), 1);
    });
  }
}
