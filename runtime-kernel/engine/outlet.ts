import { Connection, type Destination, type Levels } from "./connection.ts";
import type { Engine } from "./engine.ts";
import { HAS_FILTERS, HAS_OUTPUT_BUS_VOLUME } from "./features.ts";
import type { Holder, Subject } from "./interface.ts";
import { blockBuffers } from "./math.ts";
import { LEVEL_STAGES, Stages } from "./stages.ts";

/** Comes between an outlet's connections and their buses, so after panning. */
export interface Tap {
  /** Whether it has work to do in the slice that starts at `offset` in the block. */
  isBusy(offset: number): boolean;
  /** Works in place on frames `from` to `to` of what one connection has put out. */
  work(way: Connection, buffers: Float32Array[], from: number, to: number): void;
  /** The gain that it is heading for. */
  gain(): number;
}

const createTapScratch = ({ output }: Engine): Float32Array[] =>
  blockBuffers(output.buffers.length);

/** The output side of a voice or bus: its dry connection, its sends and what they share. */
export class Outlet implements Levels {
  volume = 0;
  lowPass = 0;
  highPass = 0;
  readonly dry: Connection;
  /** The dry connection, then any sends. */
  readonly connections: Connection[];
  tap?: Tap = undefined;
  readonly #subject: Subject;
  #version = -1;
  #stages?: Stages<typeof LEVEL_STAGES, () => void>;

  constructor(subject: Subject, destination: Destination) {
    this.#subject = subject;
    this.dry = new Connection(subject.engine, destination);
    this.connections = [this.dry];
  }

  /** Each runs after the core has set the levels and before they are used, and may change them. */
  get stages(): Stages<typeof LEVEL_STAGES, () => void> {
    return (this.#stages ??= new Stages(LEVEL_STAGES));
  }

  /** It has no tap, and `changed` would be false. */
  get isAsItWas(): boolean {
    const { engine, emitter, stale } = this.#subject;
    return !this.tap && !stale && engine.version + (emitter?.version ?? 0) === this.#version;
  }

  /** Whether anything that the subject depends on has changed since this was last asked. */
  changed(): boolean {
    const subject = this.#subject;
    const version = subject.engine.version + (subject.emitter?.version ?? 0);
    const changed = subject.stale || version !== this.#version;
    subject.stale = false;
    this.#version = version;
    return changed;
  }

  /** Call it after setting the shared levels. `holder` has the dry connection's. */
  update(holder: Holder, channels: number): void {
    const { dry } = this;
    const subject = this.#subject;
    const own = holder as Record<string, number | undefined>;
    const { engine } = subject;
    dry.volume = HAS_OUTPUT_BUS_VOLUME
      ? engine.value(holder, "outputBusVolume", subject, own.outputBusVolume ?? 0)
      : 0;
    if (HAS_FILTERS) {
      dry.lowPass = engine.value(holder, "outputBusLowPass", subject, own.outputBusLowPass ?? 0);
      dry.highPass = engine.value(holder, "outputBusHighPass", subject, own.outputBusHighPass ?? 0);
    }
    for (const connection of this.connections) connection.centre(channels);
    if (this.#stages) for (const stage of this.#stages.list) stage();
    for (const connection of this.connections) connection.aim(this);
  }

  mix(input: Float32Array[], channels: number, frames: number, offset: number): void {
    if (this.tap?.isBusy(offset))
      return this.#mixThrough(this.tap, input, channels, frames, offset);
    for (const connection of this.connections) {
      const { destination } = connection;
      destination.fed = true;
      connection.mix(input, channels, frames, offset, destination.buffers);
    }
  }

  #mixThrough(
    tap: Tap,
    input: Float32Array[],
    channels: number,
    frames: number,
    offset: number,
  ): void {
    const end = offset + frames;
    const tapped = this.#subject.engine.use(createTapScratch);
    for (const connection of this.connections) {
      const { destination } = connection;
      destination.fed = true;
      for (const buffer of tapped) buffer.fill(0, offset, end);
      connection.mix(input, channels, frames, offset, tapped);
      tap.work(connection, tapped, offset, end);
      for (let channel = 0; channel < destination.buffers.length; channel++) {
        const sum = destination.buffers[channel];
        const samples = tapped[channel];
        for (let at = offset; at < end; at++) sum[at] += samples[at];
      }
    }
  }

  /** After a silence, the next levels apply at once and are not ramped to. */
  rest(): void {
    for (const connection of this.connections) connection.rest();
  }
}
