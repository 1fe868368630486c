import { Voice, type Bus, type Engine, type Holder } from "../../engine/index.ts";
import { feeds as leadsTo, sortBuses } from "../mixing/bus-graph.ts";
import { Send, sendProperties } from "../mixing/send.ts";
import type { Way } from "../spatial/positioner.ts";
import { sceneOf, type Scene } from "../spatial/scene.ts";
import type { Feeder, Feeds, Reverb, Surroundings } from "./reverbs.ts";
import { surroundingsOf } from "./reverbs.ts";
import { featureOf, forEveryVoice } from "./subjects.ts";

const PROPERTIES = sendProperties("gameSend");
/** A send below this is not made, so that the reverb of a place that is not heard does not run. */
const SILENT_DECIBELS = -96;
/** A send has ramped to silence after this long. */
const RETIRING_SECONDS = 0.1;

class PlacedSend extends Send {
  reverb!: Reverb;
  /** The place's own linear gain. */
  level = 0;
  /** The frame from which it can be removed. */
  silentFrom = Infinity;
}

/** The sends that a voice or an emitter's bus has by where it is. They add to the game's. */
class PlacedSender {
  readonly #subject: Voice | Bus;
  readonly #record: Holder;
  readonly #scene: Scene;
  readonly #surroundings: Surroundings;
  readonly #sends: PlacedSend[] = [];
  /** Is positioned in place of the sends not yet made, to learn whether they would be heard. */
  readonly #scout: Send;
  #scouting = false;
  /** The dry connection's volume before positioning. */
  #unplacedDry = 0;

  constructor(subject: Voice | Bus, record: Holder) {
    const { engine, outlet } = subject;
    this.#subject = subject;
    this.#record = record;
    this.#scene = sceneOf(engine);
    this.#surroundings = surroundingsOf(engine);
    this.#scout = new Send(engine, { buffers: outlet.dry.destination.buffers, fed: false }, "game");
    outlet.stages.add("sends", () => this.#setLevels());
    outlet.stages.add("position", () => this.#settle());
    subject.followsListener = true;
    subject.stale = true;
  }

  get #channels(): number {
    const subject = this.#subject;
    return subject instanceof Voice ? subject.source.channels : subject.buffers.length;
  }

  #feeds(): Feeds {
    const scene = this.#scene;
    const emitter = this.#subject.emitter!;
    return this.#surroundings.feedsAt(scene.measure(emitter, scene.listenerOf(emitter)).nearest);
  }

  #setLevels(): void {
    const subject = this.#subject;
    const feeds = this.#feeds();
    let made = 0;
    this.#unplacedDry = subject.outlet.dry.volume;
    for (const send of this.#sends) {
      send.level = feeds.levelOf(send.reverb);
      send.reset(this.#record, PROPERTIES, subject);
      if (send.level !== 1) send.volume += 20 * Math.log10(send.level);
      if (send.level) made++;
    }
    this.#scouting = made < feeds.count;
    if (!this.#scouting) return;
    this.#scout.reset(this.#record, PROPERTIES, subject);
    this.#scout.centre(this.#channels);
    subject.outlet.connections.push(this.#scout);
  }

  #settle(): void {
    if (this.#scouting) {
      this.#disconnect(this.#scout);
      if (this.#isHeard(this.#scout.volume)) this.#addMissing();
    }
    for (const send of this.#sends) this.#retireIfSilent(send);
    this.#removeRetired();
  }

  /** A send's time has come. Only other listeners' copies of it need an update to follow. */
  expire(): void {
    if (this.#scene.audience) this.#subject.stale = true;
    else this.#removeRetired();
  }

  #removeRetired(): void {
    const sends = this.#sends;
    const { now } = this.#subject.engine;
    for (let index = sends.length - 1; index >= 0; index--) {
      if (sends[index].silentFrom <= now) this.#disconnect(sends.splice(index, 1)[0]);
    }
  }

  /** Other listeners hear copies of a send, so it is needed while any of them hears the subject. */
  #isHeard(volume: number): boolean {
    if (volume > SILENT_DECIBELS) return true;
    if (!this.#scene.audience) return false;
    for (const way of this.#subject.outlet.connections as Way[]) {
      if (way.volume - (way.role ? 0 : this.#unplacedDry) > SILENT_DECIBELS) return true;
    }
    return false;
  }

  #retireIfSilent(send: PlacedSend): void {
    const { engine } = this.#subject;
    if (send.level && this.#isHeard(send.volume)) send.silentFrom = Infinity;
    else if (send.silentFrom === Infinity) {
      send.silentFrom = engine.now + engine.frames(RETIRING_SECONDS);
      engine.use(createWaiting).push([this, send.silentFrom]);
    }
  }

  #disconnect(send: Send): void {
    const { connections } = this.#subject.outlet;
    // A splice would allocate, and the scout leaves at every update.
    for (let at = connections.lastIndexOf(send) + 1; at < connections.length; at++) {
      connections[at - 1] = connections[at];
    }
    connections.pop();
  }

  #addMissing(): void {
    const { reverbs, levels, count } = this.#feeds();
    for (let index = 0; index < count; index++) {
      const volume = this.#scout.volume + 20 * Math.log10(levels[index]);
      if (!this.#isHeard(volume) || this.#has(reverbs[index])) continue;
      if (this.#subject instanceof Voice) this.#add(reverbs[index], levels[index], volume);
      else this.#addToBus(this.#subject, reverbs[index]);
    }
  }

  #has(reverb: Reverb): boolean {
    for (const send of this.#sends) if (send.reverb === reverb) return true;
    return false;
  }

  /** Buses cannot be made or sorted while they render. */
  #addToBus(bus: Bus, reverb: Reverb): void {
    const { engine } = bus;
    engine.scheduler.add(engine.now, () => {
      if (this.#has(reverb) || leadsTo(reverb.instanceFor(bus.listener), bus)) return;
      this.#add(reverb, 0, -Infinity);
      sortBuses(engine);
    });
  }

  #add(reverb: Reverb, level: number, volume: number): void {
    const subject = this.#subject;
    const { lowPass, highPass, matrix, rampFrames } = this.#scout;
    const send = new PlacedSend(subject.engine, reverb.instanceFor(subject.listener), "game");
    Object.assign(send, { reverb, level, volume, lowPass, highPass, rampFrames });
    send.centre(this.#channels);
    if (send.matrix.length === matrix.length) send.matrix.set(matrix);
    if (!(subject instanceof Voice) || subject.state !== "scheduled") send.fadeIn();
    this.#sends.push(send);
    subject.outlet.connections.push(send);
    // A voice's has the scout's levels already, and lacks only what other stages add.
    if (!level || !this.#surroundings.postpone?.(subject)) subject.stale = true;
  }
}

/** Those with a send to remove, soonest first. A task for each would cut blocks into slices. */
function createWaiting(engine: Engine): [sender: PlacedSender, frame: number][] {
  const waiting: [PlacedSender, number][] = [];
  engine.observe({
    beforeBlock: () => {
      while (waiting.length && waiting[0][1] <= engine.now) waiting.shift()![0].expire();
    },
  });
  return waiting;
}

function joinVoice(voice: Voice): PlacedSender | undefined {
  const record = featureOf(voice.node, "gameSends");
  return record && new PlacedSender(voice, record);
}

/** Only a bus that mixes one of the game's emitters has a place. */
function joinBus(bus: Bus): PlacedSender | undefined {
  const record = bus.owner?.id ? featureOf(bus.record, "gameSends") : undefined;
  return record && new PlacedSender(bus, record);
}

function watchSubjects(engine: Engine): void {
  forEveryVoice(engine, joinVoice);
  engine.mixer.buses.forEach(joinBus);
  engine.observe({ busCreated: joinBus });
}

/** From now on, it gives sends to everything that uses game-defined ones. */
export function addFeeder(engine: Engine, feeder: Feeder): void {
  surroundingsOf(engine).feeders.push(feeder);
  engine.use(watchSubjects);
}
