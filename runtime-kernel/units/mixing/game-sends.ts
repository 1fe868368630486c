import { Voice } from "../../engine/index.ts";
import type {
  Bus,
  BusRecord,
  Emitter,
  Engine,
  Holder,
  Listener,
  Live,
} from "../../engine/index.ts";
import type { GameSendsSettings } from "../../link/mixing/sends.ts";
import { feeds, sortBuses } from "./bus-graph.ts";
import { Send, sendProperties } from "./send.ts";

const PROPERTIES = sendProperties("gameSend");
/** A send that the game has taken away has ramped to silence after this long, even in 3D. */
const RETIRING_SECONDS = 0.1;

class GameSend extends Send {
  /** The game's level in dB. */
  level = 0;
  /** The frame from which it can be removed. */
  silentFrom = Infinity;
}

/** What the game has set on one emitter, and the voices and buses that follow it. */
interface Routing {
  levels: Map<Bus, number>;
  readonly senders: Set<Sender>;
}

function createRoutings(): WeakMap<Emitter, Routing> {
  return new WeakMap();
}

function routingOf(engine: Engine, emitter: Emitter): Routing {
  const routings = engine.use(createRoutings);
  if (!routings.has(emitter)) routings.set(emitter, { levels: new Map(), senders: new Set() });
  return routings.get(emitter)!;
}

/** What the game has set on an emitter, in dB. */
export function gameLevelsOf(engine: Engine, emitter: Emitter): ReadonlyMap<Bus, number> {
  return routingOf(engine, emitter).levels;
}

/** The same sends, into another listener's instances. */
function forListener(levels: Map<Bus, number>, listener: Listener): Map<Bus, number> {
  const instanceOf = (bus: Bus): Bus =>
    bus.owner ? bus : bus.engine.mixer.bus(bus.record, listener);
  return new Map([...levels].map(([bus, level]) => [instanceOf(bus), level]));
}

/** The game-defined sends of one voice or bus. */
class Sender {
  readonly #subject: Voice | Bus;
  readonly #sends: GameSend[] = [];

  constructor(record: Holder, subject: Voice | Bus) {
    this.#subject = subject;
    subject.outlet.stages.add("sends", () => {
      for (const send of this.#sends) {
        send.reset(record, PROPERTIES, subject);
        send.volume += send.level;
      }
    });
  }

  /** Returns whether a send had to be left out because it would close a cycle. */
  follow(routed: Map<Bus, number>): boolean {
    const subject = this.#subject;
    const { engine, outlet, listener } = subject;
    const levels = listener === engine.listener ? routed : forListener(routed, listener);
    const sends = this.#sends;
    subject.stale = true;
    for (const send of sends.splice(0)) {
      const level = levels.get(send.destination as Bus);
      send.level = level ?? -Infinity;
      send.silentFrom =
        level === undefined
          ? Math.min(send.silentFrom, engine.now + engine.frames(RETIRING_SECONDS))
          : Infinity;
      if (send.silentFrom > engine.now) sends.push(send);
      else outlet.connections.splice(outlet.connections.indexOf(send), 1);
    }

    let cut = false;
    for (const [bus, level] of levels) {
      if (bus === subject || sends.some(({ destination }) => destination === bus)) continue;
      if (subject instanceof Voice || !feeds(bus, subject)) this.#add(bus, level);
      else cut = true;
    }
    return cut;
  }

  #add(bus: Bus, level: number): void {
    const subject = this.#subject;
    const { engine } = subject;
    const send = new GameSend(engine, bus, "game");
    send.level = level;
    this.#sends.push(send);
    subject.outlet.connections.push(send);
    if (!(subject instanceof Voice)) sortBuses(engine);
    else if (subject.state === "scheduled") return;
    send.fadeIn();
  }
}

/** Removes the sends that have faded, and reports any that still cannot be made. */
function settle(engine: Engine, routing: Routing, senders: Iterable<Sender>): void {
  for (const sender of senders) {
    if (!sender.follow(routing.levels)) continue;
    engine.report(
      "WARN_SEND_CYCLE",
      "A game-defined send would feed a bus into itself, so is cut.",
    );
  }
}

export function attach(record: Live<GameSendsSettings>, voice: Voice, holder: Holder): void {
  if (holder.kind === "bus") return;
  const { levels, senders } = routingOf(voice.engine, voice.emitter);
  const sender = new Sender(record, voice);
  sender.follow(levels);
  senders.add(sender);
  voice.cleanUps.push(() => senders.delete(sender));
}

/** A bus takes the sends of the emitter that it mixes alone, or else those of the `Audio` object. */
export function attachToBus(record: Live<GameSendsSettings>, bus: Bus): void {
  const { engine } = bus;
  const sender = new Sender(record, bus);
  let owner = bus.owner;
  let routing: Routing | undefined;
  function join(): void {
    routing?.senders.delete(sender);
    owner = bus.owner;
    routing = routingOf(engine, owner ?? engine.emitter(0));
    routing.senders.add(sender);
    settle(engine, routing, [sender]);
  }
  // A bus cannot be sorted among the others while it is being made, or while they render.
  engine.scheduler.add(engine.now, join);
  bus.outlet.stages.add("sends", () => {
    if (bus.owner !== owner) engine.scheduler.add(engine.now, join);
  });
}

export function command(engine: Engine, emitter: number, sends: [BusRecord, number][]): void {
  const routing = routingOf(engine, engine.emitter(emitter));
  routing.levels = new Map(
    sends.map(([bus, gain]) => [engine.mixer.bus(bus), 20 * Math.log10(gain)]),
  );
  for (const sender of routing.senders) sender.follow(routing.levels);
  engine.scheduler.add(engine.now + engine.frames(RETIRING_SECONDS), () =>
    settle(engine, routing, routing.senders),
  );
}
