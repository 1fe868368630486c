import type { Engine } from "./engine.ts";
import type { TaskGroup } from "./scheduler.ts";

/** One playback's own time, in frames. It stands still in a pause, and while media is awaited. */
export class Clock {
  readonly #engine: Engine;
  /** What is parked while it stands still. */
  readonly #groups: readonly TaskGroup[];
  #lag = 0;
  #stoppedAt?: number;

  constructor(engine: Engine, groups: readonly TaskGroup[]) {
    this.#engine = engine;
    this.#groups = groups;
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
