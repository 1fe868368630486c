import { clamp, type Clock, type Subject } from "../../engine/index.ts";
import type { EnvelopeSettings } from "../../link/syncs/envelope-modulator.ts";
import { Run, type ModulatorRecord } from "./run.ts";

export { read } from "./scopes.ts";

export class Envelope extends Run<EnvelopeSettings> {
  #attack = 0;
  #knee = 0;
  #decay = 0;
  #sustain = 0;
  #release = 0;
  /** The seconds at which the release begins, and the level that it falls from. */
  #releaseAt = Infinity;
  #releaseLevel = 0;

  protected configure(seconds: number): void {
    this.#attack = Math.max(this.setting("attack"), 0);
    this.#knee = clamp(this.setting("attackCurve") / 100, 0, 1);
    this.#decay = Math.max(this.setting("decay"), 0);
    this.#sustain = clamp(this.setting("sustainLevel") / 100, 0, 1);
    this.#release = Math.max(this.setting("release"), 0);
    if (this.record.sustainTime !== undefined && seconds < this.#releaseAt) {
      const held = this.#attack + this.#decay + Math.max(this.setting("sustainTime"), 0);
      this.#releaseAt = Math.max(held, seconds);
      this.#releaseLevel = this.#sustain;
    }
    this.end = this.#releaseAt + this.#release;
  }

  override release(): void {
    const { elapsed } = this;
    if (elapsed >= this.#releaseAt) return;
    this.#releaseLevel = this.at(elapsed);
    this.#releaseAt = elapsed;
    this.end = elapsed + this.#release;
    this.update();
    this.engine.version++;
  }

  override update(): void {
    super.update();
    const sustains = this.end === Infinity && this.elapsed > this.#attack + this.#decay;
    this.moving = !this.ended && (!sustains || !!this.record.modifiers);
  }

  at(seconds: number): number {
    if (this.ended || seconds >= this.end) return 0;
    if (seconds >= this.#releaseAt) return this.#released(seconds - this.#releaseAt);
    if (seconds < this.#attack) {
      const halves = (2 * seconds) / this.#attack;
      return halves < 1 ? this.#knee * halves : this.#knee + (1 - this.#knee) * (halves - 1);
    }
    const decayed = seconds - this.#attack;
    return decayed < this.#decay
      ? 1 - ((1 - this.#sustain) * decayed) / this.#decay
      : this.#sustain;
  }

  /** What lies above the sustain level goes within the decay time, so it falls faster at first. */
  #released(seconds: number): number {
    const below = Math.min(this.#releaseLevel, this.#sustain);
    const early = Math.min(this.#decay || this.#release, this.#release);
    const above = (this.#releaseLevel - below) * Math.max(1 - seconds / early, 0);
    return below * (1 - seconds / this.#release) + above;
  }
}

export function start(
  record: ModulatorRecord,
  subject: Subject,
  clock?: Clock,
): Run<EnvelopeSettings> {
  return new Envelope(record, subject, clock);
}
