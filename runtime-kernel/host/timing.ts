import unit from "#unit/timed";
import type { Cancellation, Command } from "../link/protocol.ts";
import { latest } from "./latest.ts";
import type { Session } from "./session.ts";

/** Loading is not something that `at` puts off. */
const NEVER_TIMED: readonly Command[0][] = ["define", "echo", "media"];

/** Puts commands off until their times. A session has it from its first `at`. */
export class Timing {
  readonly #session: Session;
  /** By emitter, the time of the latest timed call on it. */
  readonly #neededUntil = new Map<number, number>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** When a command that is sent now takes effect, if it must also wait for `earliest`. */
  timeFor([operation]: Command, earliest?: number): number | undefined {
    return NEVER_TIMED.includes(operation) ? undefined : latest(this.#session.time, earliest);
  }

  timed(time: number | undefined, command: Command): Command {
    return time === undefined ? command : [unit, "run", time, ...command];
  }

  /** The command that cancels posts which are timed for later than it takes effect. */
  cancelling(cancellation: Cancellation): Command {
    return [unit, "cancel", cancellation];
  }

  cancelTimed(cancellation: Cancellation): void {
    this.#session.send(this.cancelling(cancellation));
  }

  /** Keeps an emitter, even if it is disposed of, for a call that takes effect at `time`. */
  needEmitter(emitter: number, time = this.#session.time): void {
    if (time === undefined) return;
    this.#neededUntil.set(emitter, latest(time, this.#neededUntil.get(emitter))!);
  }

  /** The time at which an emitter that is disposed of now can be freed. */
  releaseEmitter(emitter: number): number | undefined {
    const time = latest(this.#session.time, this.#neededUntil.get(emitter));
    this.#neededUntil.delete(emitter);
    return time;
  }
}
