import { MOVE_EMITTER, MOVE_SYNC } from "../link/protocol.ts";
import type { Sync } from "../link/records.ts";
import type { Session } from "./session.ts";

/** Positions and values of syncs that follow one another, which travel as one array. */
export class Moves {
  readonly #session: Session;
  readonly #syncs: Sync[] = [];
  readonly #numbers: number[] = [];

  constructor(session: Session) {
    this.#session = session;
    session.batches.push(() => {
      if (!this.#numbers.length) return;
      const payload = new Float64Array(this.#numbers);
      this.#numbers.length = 0;
      session.send(["move", this.#syncs.splice(0)], [payload]);
    });
  }

  addPosition(emitter: number, x: number, y: number, z: number): void {
    this.#numbers.push(MOVE_EMITTER, emitter, x, y, z);
    this.#session.outbox.sendSoon();
  }

  addSync(emitter: number, sync: Sync, value: number): void {
    const syncs = this.#syncs;
    if (!syncs.includes(sync)) syncs.push(sync);
    this.#numbers.push(MOVE_SYNC, emitter, syncs.indexOf(sync), value, 0);
    this.#session.outbox.sendSoon();
  }
}
