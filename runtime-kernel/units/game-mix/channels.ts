import { BLOCK_FRAMES, stereoBuffers, Voice } from "../../engine/index.ts";
import type { Bus, BusRecord, Destination, Engine, Outlet } from "../../engine/index.ts";
import type { Place } from "../../host/game-mix/place.ts";

/** Works on frames `from` to `to` of the block that starts at the engine's frame `block`. */
export interface Processor {
  work(buffers: Float32Array[], block: number, from: number, to: number, mono: boolean): void;
}

/** What the game has put on the master, a bus, an emitter or a playing event. */
export class Channel {
  fader?: Processor & { worksAt(frame: number): boolean };
  readonly analysers: Processor[] = [];
}

/** Nothing for the engine's output. */
function busAt(destination: Destination): Bus | undefined {
  return "outlet" in destination ? (destination as Bus) : undefined;
}

function isUnder(destination: Destination, bus: Bus): boolean {
  const at = busAt(destination);
  return !!at && (at === bus || isUnder(at.outlet.dry.destination, bus));
}

/**
 * Runs channels on what voices and buses put out, after their panning. The title's own mix, with
 * its volume threshold and HDR, does not see the game's levels.
 */
export class Channels {
  readonly master = new Channel();
  /** Called when a block is complete. */
  readonly afterBlock: (() => void)[] = [];
  readonly #engine: Engine;
  /** By bus ID, which outlives regenerated code. */
  readonly #ofBuses = new Map<number, Channel>();
  /** By emitter or playing event. */
  readonly #ofOwners = new WeakMap<object, Channel>();
  readonly #diverted = new WeakSet<Outlet>();
  /** For each connection of the outlet being mixed: its destination, and what stands in for it. */
  readonly #destinations: Destination[] = [];
  readonly #standIns: Destination[] = [];

  constructor(engine: Engine) {
    const bus = engine.bus.bind(engine);
    const render = engine.render.bind(engine);
    this.#engine = engine;
    for (const existing of engine.buses) this.#divert(existing);
    for (const voice of engine.voices) this.#divert(voice);
    engine.voiceHooks.push((voice) => this.#divert(voice));
    engine.bus = (record): Bus => {
      const made = bus(record);
      this.#divert(made);
      return made;
    };
    engine.beforeLimiter = (): void =>
      this.master.fader?.work(
        engine.output.buffers,
        engine.now - BLOCK_FRAMES,
        0,
        BLOCK_FRAMES,
        false,
      );
    engine.render = (): void => {
      render();
      this.#finishBlock();
    };
  }

  /** Nothing if the place is an event that has ended. */
  at({ bus, emitter, playing }: Place<BusRecord>): Channel | undefined {
    if (bus) {
      if (!this.#ofBuses.has(bus.id)) this.#ofBuses.set(bus.id, new Channel());
      return this.#ofBuses.get(bus.id);
    }
    if (!emitter && !playing) return this.master;
    const owner = playing ? this.#engine.events.get(playing) : this.#engine.emitter(emitter!);
    if (owner && !this.#ofOwners.has(owner)) this.#ofOwners.set(owner, new Channel());
    return owner && this.#ofOwners.get(owner);
  }

  #finishBlock(): void {
    const { output, now } = this.#engine;
    const block = now - BLOCK_FRAMES;
    for (const analyser of this.master.analysers) {
      analyser.work(output.buffers, block, 0, BLOCK_FRAMES, false);
    }
    for (const call of this.afterBlock) call();
  }

  #divert(subject: Voice | Bus): void {
    const { outlet, engine } = subject;
    if (this.#diverted.has(outlet)) return;
    this.#diverted.add(outlet);
    const isBus = !(subject instanceof Voice);
    const { connections } = outlet;
    const mix = outlet.mix.bind(outlet);

    outlet.mix = (input, channels, frames, from): void => {
      const block = engine.now - (isBus ? BLOCK_FRAMES : from);
      const to = from + frames;
      const first = isBus
        ? this.#ofBuses.get(subject.record.id)
        : this.#ofOwners.get(subject.event);
      const second = isBus ? undefined : this.#ofOwners.get(subject.emitter);
      const mayFadeSends = connections.length > 1 && this.#ofBuses.size;
      if (!isBusy(first, block) && !isBusy(second, block) && !mayFadeSends) {
        return mix(input, channels, frames, from);
      }

      for (let index = 0; index < connections.length; index++) {
        const standIn = (this.#standIns[index] ??= { buffers: stereoBuffers(), fed: false });
        for (const buffer of standIn.buffers) buffer.fill(0, from, to);
        this.#destinations[index] = connections[index].destination;
        connections[index].destination = standIn;
      }
      mix(input, channels, frames, from);
      for (let index = 0; index < connections.length; index++) {
        const destination = (connections[index].destination = this.#destinations[index]);
        const { buffers } = this.#standIns[index];
        run(first, !index, buffers, block, from, to, channels < 2);
        run(second, !index, buffers, block, from, to, channels < 2);
        // A send that leaves a bus's branch takes its fader along, or a muted bus would be heard.
        let bus = index ? busAt(outlet.dry.destination) : undefined;
        for (; bus && !isUnder(destination, bus); bus = busAt(bus.outlet.dry.destination)) {
          run(this.#ofBuses.get(bus.record.id), false, buffers, block, from, to, false);
        }
        for (let side = 0; side < 2; side++) {
          const sum = destination.buffers[side];
          const samples = buffers[side];
          for (let at = from; at < to; at++) sum[at] += samples[at];
        }
        destination.fed = true;
      }
    };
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
