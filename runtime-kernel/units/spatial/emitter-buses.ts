import { isBus } from "../../engine/index.ts";
import type { Bus, BusRecord, Emitter, Engine, Listener, Voice } from "../../engine/index.ts";
import type { EmitterBusesSettings } from "../../link/spatial/emitter-buses.ts";
import { sortBuses } from "../mixing/bus-graph.ts";
import type { Way } from "./positioner.ts";
import { sceneOf } from "./scene.ts";

/** After this long without sound, a bus's effects start afresh, so it can serve another emitter. */
const REST_SECONDS = 0.1;

/** The instances that one emitter has to itself. The next takes them over once they are idle. */
class Rack {
  readonly buses: Bus[] = [];
  /** Those that a voice has entered since it was last idle. */
  readonly begun = new Set<Bus>();
  readonly listener: Listener;
  /** A bus keeps its panner, so it serves only emitters that have one, or that have none. */
  readonly hasPanner: boolean;
  emitter: Emitter;
  voices = 0;
  lastVoiceEnd = 0;

  constructor({ listener, emitter }: Voice, hasPanner: boolean) {
    this.listener = listener;
    this.emitter = emitter;
    this.hasPanner = hasPanner;
  }

  isIdle(engine: Engine): boolean {
    const since = engine.now - engine.frames(REST_SECONDS);
    if (this.voices || this.lastVoiceEnd > since) return false;
    return this.buses.every(({ ringsUntil }) => ringsUntil <= since);
  }

  passTo(emitter: Emitter): void {
    this.emitter = emitter;
    this.begun.clear();
    for (const bus of this.buses) {
      bus.owner = bus.emitter = emitter;
      bus.stale = true;
    }
  }

  instanceOf(record: BusRecord, engine: Engine): Bus {
    let bus = this.buses.find((own) => own.record === record);
    if (!bus) {
      // Asked for the emitter itself, the mixer could return its instance in another rack.
      bus = engine.mixer.bus(record, this.listener, { ...this.emitter });
      bus.owner = bus.emitter = this.emitter;
      this.buses.push(bus);
    }
    return bus;
  }
}

const createRacks = (): Rack[] => [];

function rackFor(voice: Voice): Rack {
  const { engine, emitter, listener } = voice;
  const racks = engine.use(createRacks);
  const hasPanner = !!sceneOf(engine).placement(emitter).createPanner;
  const fitting = racks.filter((one) => one.listener === listener && one.hasPanner === hasPanner);
  const rack =
    fitting.find((one) => one.emitter === emitter) ??
    fitting.find((one) => one.isIdle(engine)) ??
    racks[racks.push(new Rack(voice, hasPanner)) - 1];
  if (rack.isIdle(engine)) rack.passTo(emitter);
  return rack;
}

/** Leads a voice through its emitter's own instances, as far as the buses that position them. */
export function attach({ buses: ids }: EmitterBusesSettings, voice: Voice): void {
  const { engine } = voice;
  const { busEmitters, positioners } = sceneOf(engine);
  // A bus that the game has put at an emitter sounds from there, with all that it carries.
  if (ids.some((id) => busEmitters.has(id))) return;
  const rack = rackFor(voice);
  const made = rack.buses.length;
  rack.voices++;
  voice.cleanUps.push(() => {
    rack.voices--;
    rack.lastVoiceEnd = engine.now;
  });

  function lead({ outlet }: Voice | Bus): void {
    for (const connection of outlet.connections as Way[]) {
      const { destination, role } = connection;
      // A game-defined send names a bus of the listener's.
      if (role === "game" || !isBus(destination) || !ids.includes(destination.record.id)) continue;
      const bus = (connection.destination = rack.instanceOf(destination.record, engine));
      const positioner = positioners.get(bus);
      if (!positioner) lead(bus);
      else if (!rack.begun.has(bus)) positioner.begin(voice);
      rack.begun.add(bus);
    }
  }
  lead(voice);
  if (rack.buses.length > made) sortBuses(engine);
}
