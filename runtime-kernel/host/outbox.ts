import type { Message } from "../link/protocol.ts";
import type { UnitCode } from "../link/unit.ts";
import { LINKED } from "./development.ts";
import type { AudioDiagnostic } from "./diagnostics.ts";
import { pause } from "./loading/retrying.ts";
import type { Session } from "./session.ts";
import type { sendSlice } from "./slices.ts";

const RETRY_MS = 4000;

const succeeds = (work: Promise<void>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

/** A unit's file that has failed is asked for until it comes. Later posts can then use it. */
async function addWhenPossible(session: Session, unit: UnitCode): Promise<void> {
  do await pause(RETRY_MS, session.media.lifetime);
  while (!session.disposed && !(await succeeds(session.transport.addUnits([unit]))));
}

/** Takes encoded commands to the engine in order, each after the units that it mentions. */
export class Outbox {
  readonly commands: Message = [];
  /** These overtake all that have not left yet. */
  readonly urgent: Message = [];
  /** Commands are on their way to the engine. */
  sending = false;
  /** It comes with `rest.ts`. Until then, all that is waiting leaves together. */
  sendSlice?: typeof sendSlice;
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Everything that the game does in this turn goes together. */
  sendSoon(): void {
    if (this.sending) return;
    this.sending = true;
    queueMicrotask(() => void this.#sendAll());
  }

  async #sendAll(): Promise<void> {
    const session = this.#session;
    const { newUnits } = session.linker;
    try {
      for (session.closeBatches(); this.commands.length; session.closeBatches()) {
        while (newUnits.length) await this.#addUnits(newUnits.splice(0));
        if (session.disposed) return;
        await (this.sendSlice ? this.sendSlice(session) : session.transport.post(this.take()));
      }
    } finally {
      this.sending = false;
    }
  }

  /** Units load in groups. After a failure each is tried alone, so that only a bad one is lost. */
  async #addUnits(mentioned: UnitCode[]): Promise<void> {
    const session = this.#session;
    // No command waits here for a file that is fetched when first needed: the engine sees to that.
    for (const unit of mentioned) unit.fetchCode?.(session as never, unit);
    const units = mentioned.filter(({ fetchCode }) => !fetchCode);
    if (!LINKED && (await succeeds(session.transport.addUnits([...units])))) return;
    for (const unit of units) {
      await session.transport.addUnits([unit]).catch((error: AudioDiagnostic) => {
        session.receive(["diagnostic", error.code ?? "ERR_WORKLET_LOAD", error.message]);
        if (!LINKED && !unit.text) void addWhenPossible(session, unit);
      });
    }
  }

  /** Takes what is to leave next off the lists. */
  take(count = this.commands.length): Message {
    return [...this.urgent.splice(0), ...this.commands.splice(0, count)];
  }
}
