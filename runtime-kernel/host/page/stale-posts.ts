import unit from "#unit/drop-one-shots";
import type { Event } from "../../link/records.ts";
import type { Session } from "../session.ts";
import { holdsOf } from "./holds.ts";

/** How long a context that has just been allowed to start may take to open its device. */
export const STARTING_MS = 3000;
/** At any other time, how long a one-shot waits for the context. */
const FRESH_MS = 300;

interface Waiting {
  readonly id: number;
  /** By `performance.now()`. */
  readonly staleAt: number;
}

/** Drops the sound of one-shots that are posted while the context stands still, unless it soon runs. */
export class StalePosts {
  /** The context says that it runs, but its clock does not. */
  frozen = false;
  readonly #session: Session;
  readonly #context: BaseAudioContext;
  /** By event, or by event and time. Only the last post of each is kept, so none pile up. */
  readonly #waiting = new Map<string, Waiting>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(session: Session, context: BaseAudioContext) {
    this.#session = session;
    this.#context = context;
    // Loaded later, it could reach the engine after the first samples have left it.
    session.linker.need(unit);
    session.cleanUps.push(() => clearTimeout(this.#timer));
  }

  get standsStill(): boolean {
    return this.frozen || this.#context.state !== "running";
  }

  add(event: Event, id: number, time = 0): void {
    if (!this.standsStill) return this.#waiting.clear();
    const { askedAt, suspensions } = holdsOf(this.#context);
    const isAhead = time > this.#context.currentTime;
    const key = isAhead ? `${event.id} at ${time}` : `${event.id}`;
    const earlier = this.#waiting.get(key)?.id;
    if (earlier && isAhead) {
      const cancellation = { playing: earlier, reason: "refused" } as const;
      this.#session.sendAt(undefined, this.#session.timing!.cancelling(cancellation));
    } else if (earlier) this.#drop([earlier]);

    const staleAt = Math.max(askedAt + STARTING_MS, performance.now() + FRESH_MS);
    // What is timed ahead keeps its place on the clock, however long that stands still.
    this.#waiting.set(key, { id, staleAt: isAhead ? Infinity : staleAt });
    // The game may yet resume in this turn, as when a click closes its pause menu.
    if (suspensions.size) queueMicrotask(() => this.dropStale());
    else this.#timer ??= setTimeout(() => this.dropStale(), FRESH_MS);
  }

  /** Drops what has waited too long or, given `all`, has waited at all. Says if there was any. */
  dropStale(all = holdsOf(this.#context).suspensions.size > 0): boolean {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.standsStill || this.#session.disposed) this.#waiting.clear();
    const now = performance.now();
    const ids = [];
    let next = Infinity;
    for (const [key, { id, staleAt }] of this.#waiting) {
      if (staleAt <= now || (all && staleAt < Infinity)) {
        ids.push(id);
        this.#waiting.delete(key);
      } else next = Math.min(next, staleAt);
    }
    if (next < Infinity) this.#timer = setTimeout(() => this.dropStale(), next - now);
    if (ids.length) this.#drop(ids);
    return ids.length > 0;
  }

  #drop(ids: number[]): void {
    const session = this.#session;
    session.sendAt(undefined, [unit, ids]);
    // A post that is timed for the very frame on which the clock stands is made only as it runs.
    if (session.timing) session.sendAt(this.#context.currentTime, [unit, ids]);
  }
}
