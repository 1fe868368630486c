import type { Message } from "../link/protocol.ts";
import type { UnitCode } from "../link/unit.ts";
import type { AudioDiagnostic } from "./diagnostics.ts";
import type { Session } from "./session.ts";

/** Messages are unpacked on the audio thread, where a larger one can cause a dropout. */
const SLICE_CHARACTERS = 32_000;

/** Takes encoded commands to the engine in order, each after the units that it mentions. */
export class Outbox {
  readonly commands: Message = [];
  /** These overtake all that have not left yet. */
  readonly urgent: Message = [];
  /** Commands are on their way to the engine. */
  sending = false;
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
        await this.#sendSlice();
      }
    } finally {
      this.sending = false;
    }
  }

  /** Units load in groups. After a failure each is tried alone, so that only a bad one is lost. */
  async #addUnits(mentioned: UnitCode[]): Promise<void> {
    const session = this.#session;
    // No command waits here for a file that is fetched when first needed: the engine sees to that.
    for (const unit of mentioned) unit.fetchCode?.(session as never, unit).catch(() => {});
    const units = mentioned.filter(({ fetchCode }) => !fetchCode);
    const add = (some: UnitCode[]): Promise<void> => session.transport.addUnits([...some]);
    await add(units).catch(async () => {
      for (const unit of units) {
        await add([unit]).catch(({ code = "ERR_WORKLET_LOAD", message }: AudioDiagnostic) =>
          session.receive(["diagnostic", code, message]),
        );
      }
    });
  }

  /** If more is waiting, the result resolves when the engine has applied this slice. */
  #sendSlice(): Promise<void> | undefined {
    const { commands } = this;
    const { transport, handlers } = this.#session;
    let count = 0;
    for (let size = 0; count < commands.length && size < SLICE_CHARACTERS; count++) {
      size += commands[count][0].length;
    }
    const slice = [...this.urgent.splice(0), ...commands.splice(0, count)];
    if (!commands.length) return void transport.post(slice);
    return new Promise((resolve) => {
      handlers.slice = resolve;
      transport.post([...slice, [JSON.stringify(["echo", "slice"])]]);
    });
  }
}
