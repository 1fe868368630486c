import type { Clock, Subject } from "../../engine/index.ts";
import { Envelope } from "./envelope.ts";
import { noteAbove } from "./note-above.ts";
import type { ModulatorRecord, Run } from "./run.ts";

export { read } from "./scopes.ts";

/** Its time stands at 0 until its note ends. */
class NoteOffEnvelope extends Envelope {
  #triggeredAt = Infinity;

  override get elapsed(): number {
    return Math.max(super.elapsed - this.#triggeredAt, 0);
  }

  override trigger(): void {
    this.#triggeredAt = Math.min(this.#triggeredAt, super.elapsed);
    this.update();
    this.engine.version++;
  }

  override release(): void {
    if (this.#triggeredAt < Infinity) super.release();
  }

  override update(): void {
    if (this.#triggeredAt < Infinity) super.update();
    else this.moving = false;
  }

  override at(seconds: number): number {
    return this.#triggeredAt < Infinity ? super.at(seconds) : 0;
  }
}

export function start(record: ModulatorRecord, subject: Subject, clock?: Clock): Run {
  return Object.assign(new NoteOffEnvelope(record, subject, clock), { idle: !noteAbove(subject) });
}
