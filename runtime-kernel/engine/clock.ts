import type { Engine } from "./engine.ts";
import type { Playback } from "./playback.ts";
import type { TaskGroup } from "./scheduler.ts";

/** One playback's own time, in frames. It stands still in a pause, and while media is awaited. */
export class Clock {
  readonly #engine: Engine;
  readonly #playback: Playback;
  #lag = 0;
  #stoppedAt?: number;

  constructor(playback: Playback) {
    this.#engine = playback.engine;
    this.#playback = playback;
  }

  /** What is parked while it stands still. Actions pause an event's delayed ones singly, as they match them. */
  get #groups(): TaskGroup[] {
    const { parent, tasks, timers } = this.#playback;
    return parent ? [tasks, timers] : [timers];
  }

  get isHalted(): boolean {
    return this.#stoppedAt !== undefined;
  }

  /** How far it is behind the engine. */
  get lag(): number {
    return this.#stoppedAt === undefined ? this.#lag : this.#engine.now - this.#stoppedAt;
  }

  get now(): number {
    return this.#engine.now - this.lag;
  }

  /** Lets frames of the engine's go by uncounted. */
  wait(frames: number): void {
    this.#lag += frames;
  }

  standStill(): void {
    this.#stoppedAt = this.now;
    for (const group of this.#groups) {
      group.parked = true;
      for (const task of group) this.#engine.scheduler.park(task);
    }
  }

  goOn(): void {
    this.#lag = this.lag;
    this.#stoppedAt = undefined;
    for (const group of this.#groups) {
      group.parked = false;
      for (const task of group) this.#engine.scheduler.restore(task);
    }
  }
}
