import { clamp, type Clock, type Subject } from "../../engine/index.ts";
import type { TimeSettings } from "../../link/syncs/time-modulator.ts";
import { Run, type ModulatorRecord } from "./run.ts";

export { read } from "./scopes.ts";

class Time extends Run<TimeSettings> {
  readonly #delay = Math.max(this.setting("initialDelay"), 0);
  readonly #duration = Math.max(this.setting("duration"), 0.001);
  /** Over all its loops. */
  readonly #length = this.#duration * (Math.max(Math.round(this.setting("loops")), 0) || Infinity);
  /** How far it had run at the last update, so that a change of rate does not make it jump. */
  #position = 0;
  #rate = 0;

  protected configure(seconds: number): void {
    this.#position = this.#positionAt(seconds);
    this.#rate = clamp(this.setting("playbackRate"), 0.25, 4);
    this.end = Math.max(seconds, this.#delay) + (this.#length - this.#position) / this.#rate;
  }

  #positionAt(seconds: number): number {
    const run = Math.max(seconds, this.#delay) - Math.max(this.updated, this.#delay);
    return this.#position + this.#rate * run;
  }

  at(seconds: number): number {
    const position = this.#positionAt(seconds);
    return this.ended || position >= this.#length ? this.#duration : position % this.#duration;
  }
}

export function start(record: ModulatorRecord, subject: Subject, clock?: Clock): Run<TimeSettings> {
  return new Time(record, subject, clock);
}
