import { Connection, type Destination, type Levels } from "./connection.ts";
import type { Holder, Subject } from "./interface.ts";

/** The output side of a voice or bus: its dry connection, its sends and what they share. */
export class Outlet implements Levels {
  volume = 0;
  lowPass = 0;
  highPass = 0;
  readonly dry: Connection;
  /** The dry connection, then any sends. */
  readonly connections: Connection[];
  /**
   * How features take part in an update. Each runs, in the order added, after the core has set the
   * levels and before they are used, and may change them.
   */
  readonly stages: (() => void)[] = [];
  readonly #subject: Subject;
  #version = -1;

  constructor(subject: Subject, destination: Destination) {
    this.#subject = subject;
    this.dry = new Connection(subject.engine, destination);
    this.connections = [this.dry];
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
    dry.volume = subject.engine.value(holder, "outputBusVolume", subject);
    dry.lowPass = subject.engine.value(holder, "outputBusLowPass", subject);
    dry.highPass = subject.engine.value(holder, "outputBusHighPass", subject);
    for (const connection of this.connections) connection.centre(channels);
    for (const stage of this.stages) stage();
    for (const connection of this.connections) connection.aim(this);
  }

  mix(input: Float32Array[], channels: number, frames: number, offset: number): void {
    for (const connection of this.connections) connection.mix(input, channels, frames, offset);
  }
}
