import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Bus, BusRecord, Emitter, Engine, Listener, Voice } from "../../engine/index.ts";
import { createBusEndings } from "../mixing/bus-endings.ts";
import { feeds, sortBuses } from "../mixing/bus-graph.ts";
import { Send, sendProperties } from "../mixing/send.ts";
import { Envelopment } from "./envelopment.ts";
import { featureOf } from "./subjects.ts";
import { propagationOf } from "./propagation.ts";
import type { Reverb } from "./reverbs.ts";
import type { RoomFilling } from "./route.ts";

const PROPERTIES = sendProperties("gameSend");
/** A room's instance is kept while idle for about 11 s or more, since it is likely to be fed again. */
const SWEEP_FRAMES = 4096 * BLOCK_FRAMES;
/** That of a room that has gone is freed about 20 ms after its tail. */
const REMOVED_SWEEP_FRAMES = 8 * BLOCK_FRAMES;

/** One listener's instance of one room's aux bus. */
class Instance {
  readonly bus: Bus;
  /** When it last took input or rang. */
  #ranAt: number;
  /** Into the reverb of the listener's room, if the bus uses game-defined sends. */
  #coupling?: Send;
  #coupledTo?: Reverb;
  readonly #filling: RoomFilling;
  readonly #gameSends;

  constructor(bus: Bus, filling: RoomFilling) {
    const { outlet, buffers } = bus;
    const envelopment = new Envelopment(bus, filling, buffers.length);
    this.bus = bus;
    this.#filling = filling;
    this.#gameSends = featureOf(bus.record, "gameSends");
    this.#ranAt = bus.engine.now;
    bus.stages.add("gather", () => (this.#ranAt = bus.engine.now));
    outlet.stages.add("sends", () => this.#coupling?.reset(this.#gameSends!, PROPERTIES, bus));
    outlet.stages.add("position", () => {
      // The sounds were attenuated on their way in, so the bus's own 3D has no more to add.
      for (const connection of outlet.connections) connection.centre(buffers.length);
      const { room, beyond } = envelopment.pan().field.whereabouts;
      // It is silent in the doorway, where the two rooms change places.
      if (this.#coupling) this.#coupling.volume += 20 * Math.log10(room.level * (1 - 2 * beyond));
    });
  }

  get isIdle(): boolean {
    const { now } = this.bus.engine;
    const frames = this.#filling.room.isRemoved ? REMOVED_SWEEP_FRAMES : SWEEP_FRAMES;
    return now % frames === 0 && now - this.#ranAt > frames;
  }

  #wanted(): Reverb | undefined {
    const { engine, listener } = this.bus;
    const { room } = propagationOf(engine).fieldOf(listener).whereabouts;
    return room === this.#filling.room ? undefined : room.reverb;
  }

  uncouple(): void {
    if (!this.#coupledTo || this.#coupledTo === this.#wanted()) return;
    const { connections } = this.bus.outlet;
    if (this.#coupling) connections.splice(connections.indexOf(this.#coupling), 1);
    this.#coupling = this.#coupledTo = undefined;
  }

  couple(): void {
    const { bus } = this;
    if (!this.#gameSends || this.#coupledTo) return;
    this.#coupledTo = this.#wanted();
    const target = this.#coupledTo?.instanceFor(bus.listener);
    if (!target || feeds(target, bus)) return;
    this.#coupling = new Send(bus.engine, target, "game");
    this.#coupling.fadeIn();
    bus.outlet.connections.push(this.#coupling);
    bus.stale = true;
    sortBuses(bus.engine);
  }
}

/** A paused or virtual voice feeds nothing, and still has its sends. */
function sendsTo(senders: Iterable<Voice | Bus>, bus: Bus): boolean {
  for (const { outlet } of senders) {
    for (const { destination } of outlet.connections) if (destination === bus) return true;
  }
  return false;
}

function sweep(engine: Engine, instances: Set<Instance>): void {
  for (const instance of instances) {
    const { bus } = instance;
    if (!instance.isIdle || sendsTo(engine.voices, bus) || sendsTo(engine.mixer.buses, bus))
      continue;
    instances.delete(instance);
    bus.followsListener = false;
    propagationOf(engine).pacing.forget(bus);
    engine.mixer.remove(bus);
    engine.use(createBusEndings).get(bus)?.();
  }
}

/** Returns the room that each owner of instances stands for. */
function watchInstances(engine: Engine): WeakMap<Emitter, RoomFilling> {
  const fillings = new WeakMap<Emitter, RoomFilling>();
  const instances = new Set<Instance>();
  engine.observe({
    busCreated(bus) {
      const filling = bus.owner && fillings.get(bus.owner);
      if (filling) instances.add(new Instance(bus, filling));
    },
    beforeBlock: () => {
      // All old couplings go first, so that none closes a cycle with a new one.
      for (const instance of instances) instance.uncouple();
      for (const instance of instances) instance.couple();
      if (engine.now % REMOVED_SWEEP_FRAMES === 0) sweep(engine, instances);
    },
  });
  return fillings;
}

/** Each room has its own instance of its bus, as rooms that share one are in different places. */
export function createRoomReverb(engine: Engine, bus: BusRecord, filling: RoomFilling): Reverb {
  const owner: Emitter = { id: 0, values: new Map(), version: 0 };
  engine.use(watchInstances).set(owner, filling);
  return { bus, instanceFor: (listener: Listener) => engine.mixer.bus(bus, listener, owner) };
}
