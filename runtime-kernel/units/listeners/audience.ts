import { isBus, Listener, restingAxes, Voice } from "../../engine/index.ts";
import type { Bus, Emitter, Engine } from "../../engine/index.ts";
import { GLOBAL } from "../../link/protocol.ts";
import { sortBuses } from "../mixing/bus-graph.ts";
import type { Heard } from "../spatial/hearing.ts";
import type { Positioner, Way } from "../spatial/positioner.ts";
import { sceneOf, type Audience, type Scene } from "../spatial/scene.ts";
import { Fan, listenerOf } from "./fan.ts";

/** The ID of the bus that stands for an audio device. */
const DEVICE = 0;

/** How one listener's 3D sounds reach the speakers. */
export interface Seat {
  readonly spatialised: boolean;
  /** A gain for each speaker. Those left out are 1. */
  readonly gains: readonly number[];
}

/** Who hears what, once a game has more than the one listener. */
export class Listeners implements Audience {
  defaults: readonly Listener[];
  /** For the emitters that do not take the defaults. */
  readonly chosen = new WeakMap<Emitter, readonly Listener[]>();
  readonly seats = new Map<Listener, Seat>();
  readonly #engine: Engine;
  readonly #scene: Scene;
  /** Whose values each further listener's buses follow. */
  readonly #emitters = new Map<Listener, Emitter>();
  /** Those that were disposed of. The next takes one over, with its buses. */
  readonly #spare: Listener[] = [];
  readonly #fans = new WeakMap<Voice | Bus, Fan>();
  #versions = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#scene = sceneOf(engine);
    this.#scene.audience = this;
    this.defaults = [engine.listener];
    this.chosen.set(engine.emitter(GLOBAL), this.defaults);
    for (const voice of engine.voices) this.#joinVoice(voice);
    engine.observe({
      created: (playback) => playback instanceof Voice && this.#seat(playback),
      attached: (voice) => this.#joinVoice(voice),
      busCreated: (bus) => this.#joinBus(bus),
      beforeBlock: () => this.#followMoves(),
    });
  }

  add(id: number): void {
    const { leftHanded, listeners } = this.#scene;
    const emitter = this.#engine.emitter(id);
    const listener = this.#spare.pop() ?? new Listener(this.#engine);
    listener.position.fill(0);
    listener.axes.set(restingAxes(leftHanded));
    listener.moved();
    listeners.set(id, listener);
    this.#emitters.set(listener, emitter);
    this.chosen.set(emitter, [listener]);
    for (const bus of this.#engine.mixer.buses) {
      if (bus.listener === listener && !bus.owner) bus.emitter = emitter;
    }
  }

  remove(id: number): void {
    const engine = this.#engine;
    const listener = this.#scene.listeners.get(id)!;
    const without = (list: readonly Listener[]): Listener[] =>
      list.filter((one) => one !== listener);
    this.defaults = without(this.defaults);
    const playing = engine.events.map(({ emitter }) => emitter);
    for (const emitter of [...engine.emitters.values(), ...playing]) {
      const chosen = this.chosen.get(emitter);
      if (chosen) this.chosen.set(emitter, without(chosen));
    }
    listener.probe = undefined;
    this.seats.delete(listener);
    this.#scene.listeners.delete(id);
    this.#spare.push(listener);
  }

  of(emitter: Emitter): readonly Listener[] {
    return this.chosen.get(emitter) ?? this.defaults;
  }

  nearestTo(emitter: Emitter): Listener | undefined {
    let nearest: Listener | undefined;
    let least = Infinity;
    for (const listener of this.of(emitter)) {
      const { distance } = this.#scene.measure(emitter, listener).nearest;
      if (distance < least) {
        least = distance;
        nearest = listener;
      }
    }
    return nearest;
  }

  /** Each listener has its own level and panning. As in Wwise, all take the lowest filters. */
  position(positioner: Positioner, emitter: Emitter): Heard | undefined {
    const { subject } = positioner;
    const { outlet } = subject;
    const listeners = this.#fans.has(subject) ? this.of(emitter) : undefined;
    if (!listeners?.length) return undefined;
    let lowPass = Infinity;
    let highPass = Infinity;
    let dryLowPass = Infinity;
    let dryHighPass = Infinity;
    let nearest = listeners[0];
    let least = Infinity;
    let last!: Listener;
    let heard!: Heard;

    // Hearing reads the dry connection's speaker panning, so that one's listener comes last.
    const first = listeners.indexOf(subject.listener) + 1;
    for (let index = first; index < first + listeners.length; index++) {
      last = listeners[index % listeners.length];
      heard = positioner.hear(last, emitter);
      lowPass = Math.min(lowPass, heard.lowPass);
      highPass = Math.min(highPass, heard.highPass);
      dryLowPass = Math.min(dryLowPass, Math.max(heard.lowPass, heard.dryLowPass));
      dryHighPass = Math.min(dryHighPass, Math.max(heard.highPass, heard.dryHighPass));
      if (positioner.nearest.distance < least) {
        least = positioner.nearest.distance;
        nearest = last;
      }
      const isPanned = this.seats.get(last)?.spatialised ?? true;
      for (const connection of outlet.connections) {
        if (listenerOf(connection) === last) positioner.apply(heard, connection, isPanned);
      }
    }

    if (nearest !== last) heard = positioner.hear(nearest, emitter);
    outlet.lowPass += lowPass;
    outlet.highPass += highPass;
    for (const connection of outlet.connections as Way[]) {
      if (!listenerOf(connection)) positioner.apply(heard, connection, true);
      if (connection.role) continue;
      connection.lowPass += dryLowPass - lowPass;
      connection.highPass += dryHighPass - highPass;
    }
    return heard;
  }

  /** A new voice plays through the buses of one of those that hear it. */
  #seat(voice: Voice): void {
    const listeners = this.of(voice.emitter);
    if (!listeners.length || listeners.includes(voice.listener)) return;
    voice.listener = listeners[0];
    voice.outlet.dry.destination = this.#engine.mixer.bus(voice.node.bus, voice.listener);
  }

  /** A sound that no position bears on is heard once, however many listeners it has. */
  #joinVoice(voice: Voice): void {
    const { outlet, emitter, node, holders } = voice;
    const isPositioned =
      !(outlet.dry.destination as Bus).owner &&
      (node.features?.some(({ kind }) => kind === "positioning") ||
        holders.some(({ kind, id }) => kind === "bus" && this.#scene.busEmitters.has(id!)));
    if (isPositioned) this.#fanOut(voice, () => this.of(emitter));
    else {
      outlet.stages.add("speakers", () => {
        if (!this.of(emitter).length) outlet.volume = -Infinity;
      });
    }
    this.#growBeyond(voice);
  }

  /** Readies an emitter's own buses, so that every listener hears a voice's first frames. */
  #growBeyond({ outlet }: Voice | Bus): void {
    for (const { destination: bus } of outlet.connections) {
      if (!isBus(bus) || !bus.owner) continue;
      if (!this.#scene.positioners.get(bus)?.begun) this.#growBeyond(bus);
      else (this.#fans.get(bus) ?? this.#fanOut(bus, () => this.of(bus.owner!))).grow(false);
    }
  }

  #joinBus(bus: Bus): void {
    const { dry } = bus.outlet;
    const { mixer, listener: main } = this.#engine;
    if (!bus.owner) bus.emitter ??= this.#emitters.get(bus.listener);

    // All listeners meet at the device, whose effects run once.
    const parent = dry.destination;
    if (!isBus(parent) || parent.record.id !== DEVICE || parent.listener === main) return;
    dry.destination = mixer.bus(parent.record);
    mixer.remove(parent);
    sortBuses(this.#engine);
  }

  #fanOut(subject: Voice | Bus, listeners: () => readonly Listener[]): Fan {
    const { connections, stages } = subject.outlet;
    const fan = new Fan(subject, listeners);
    this.#fans.set(subject, fan);
    subject.stale = true;
    stages.add("emitterVolume", () => {
      for (const connection of connections) {
        const gains = this.seats.get(listenerOf(connection)!)?.gains;
        if (!gains) continue;
        const { matrix, destination } = connection;
        for (let at = 0; at < matrix.length; at++) {
          matrix[at] *= gains[at % destination.buffers.length] ?? 1;
        }
      }
    });
    return fan;
  }

  /** A subject follows only its own listener, and may be heard by any. */
  #followMoves(): void {
    const main = this.#engine.listener;
    let versions = main.version;
    for (const listener of this.#emitters.keys()) versions += listener.version;
    if (versions === this.#versions) return;
    this.#versions = versions;
    for (const listener of [main, ...this.#emitters.keys()]) listener.updateFollowers();
  }
}

const createListeners = (engine: Engine): Listeners => new Listeners(engine);

export function listenersOf(engine: Engine): Listeners {
  return engine.use(createListeners);
}
