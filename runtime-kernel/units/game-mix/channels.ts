import { BLOCK_FRAMES, isBus, Voice } from "../../engine/index.ts";
import { addTap } from "../mixing/taps.ts";
import type { Bus, BusRecord, Connection, Destination, Engine, Tap } from "../../engine/index.ts";
import type { Place } from "../../host/game-mix/place.ts";
import type { Way } from "../spatial/positioner.ts";

/** Works on frames `from` to `to` of the block that starts at the engine's frame `block`. */
export interface Processor {
  work(buffers: Float32Array[], block: number, from: number, to: number, mono: boolean): void;
}

/** What the game has put on the master, a bus, an emitter or a playing event. */
export class Channel {
  fader?: Processor & { worksAt(frame: number): boolean; readonly target: number };
  readonly analysers: Processor[] = [];
}

function isUnder(destination: Destination, bus: Bus): boolean {
  return (
    isBus(destination) &&
    (destination.record === bus.record || isUnder(destination.outlet.dry.destination, bus))
  );
}

/**
 * Runs channels on what voices and buses put out, after their panning. The title's own mix, with
 * its volume threshold and HDR, does not see the game's levels.
 */
export class Channels {
  readonly master = new Channel();
  /** By bus ID, which outlives regenerated code. */
  readonly ofBuses = new Map<number, Channel>();
  /** By emitter or playing event. */
  readonly ofOwners = new WeakMap<object, Channel>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    const { mixer, output } = engine;
    const tap = (subject: Voice | Bus): void =>
      addTap(subject.outlet, new ChannelTap(this, subject), "game");
    const finish = (processor: Processor | undefined): void =>
      processor?.work(output.buffers, engine.now - BLOCK_FRAMES, 0, BLOCK_FRAMES, false);
    this.#engine = engine;
    for (const subject of [...mixer.buses, ...engine.voices]) tap(subject);
    engine.observe({ attached: tap, busCreated: tap });
    mixer.stages.add("fader", () => finish(this.master.fader));
    mixer.stages.add("analysers", () => this.master.analysers.forEach(finish));
  }

  /** Nothing if the place is an event that has ended. */
  at({ bus, emitter, playing }: Place<BusRecord>): Channel | undefined {
    if (bus) {
      if (!this.ofBuses.has(bus.id)) this.ofBuses.set(bus.id, new Channel());
      return this.ofBuses.get(bus.id);
    }
    if (!emitter && !playing) return this.master;
    const owner = playing ? this.#engine.playingEvent(playing) : this.#engine.emitter(emitter!);
    if (owner && !this.ofOwners.has(owner)) this.ofOwners.set(owner, new Channel());
    return owner && this.ofOwners.get(owner);
  }
}

/** A bus's own channel, or those of a voice's playing event and emitter. */
class ChannelTap implements Tap {
  readonly #channels: Channels;
  readonly #subject: Voice | Bus;

  constructor(channels: Channels, subject: Voice | Bus) {
    this.#channels = channels;
    this.#subject = subject;
  }

  isBusy(offset: number): boolean {
    const block = this.#blockAt(offset);
    const mayFadeSends =
      this.#subject.outlet.connections.length > 1 && !!this.#channels.ofBuses.size;
    return mayFadeSends || isBusy(this.#first, block) || isBusy(this.#second, block);
  }

  work(way: Connection, buffers: Float32Array[], from: number, to: number): void {
    const { dry } = this.#subject.outlet;
    const block = this.#blockAt(from);
    const mono = this.#subject instanceof Voice && this.#subject.source.channels < 2;
    // Each listener has a dry way of its own.
    const isDry = !(way as Way).role;
    run(this.#first, isDry, buffers, block, from, to, mono);
    run(this.#second, isDry, buffers, block, from, to, mono);
    // A send that leaves a bus's branch takes its fader along, or a muted bus would be heard.
    let bus = dry.destination;
    for (; isBus(bus) && !isUnder(way.destination, bus); bus = bus.outlet.dry.destination) {
      run(this.#channels.ofBuses.get(bus.record.id), false, buffers, block, from, to, false);
    }
  }

  gain(): number {
    return (this.#first?.fader?.target ?? 1) * (this.#second?.fader?.target ?? 1);
  }

  get #first(): Channel | undefined {
    const subject = this.#subject;
    const { ofOwners, ofBuses } = this.#channels;
    return subject instanceof Voice ? ofOwners.get(subject.event) : ofBuses.get(subject.record.id);
  }

  get #second(): Channel | undefined {
    const subject = this.#subject;
    return subject instanceof Voice ? this.#channels.ofOwners.get(subject.emitter) : undefined;
  }

  #blockAt(offset: number): number {
    return this.#subject.engine.now - (this.#subject instanceof Voice ? offset : BLOCK_FRAMES);
  }
}

function isBusy(channel: Channel | undefined, frame: number): boolean {
  return !!channel && (channel.analysers.length > 0 || !!channel.fader?.worksAt(frame));
}

function run(
  channel: Channel | undefined,
  isDry: boolean,
  buffers: Float32Array[],
  block: number,
  from: number,
  to: number,
  mono: boolean,
): void {
  if (!channel) return;
  channel.fader?.work(buffers, block, from, to, mono);
  if (!isDry) return;
  for (const analyser of channel.analysers) analyser.work(buffers, block, from, to, mono);
}

export const createChannels = (engine: Engine): Channels => new Channels(engine);
