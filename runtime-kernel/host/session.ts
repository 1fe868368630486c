import type { EndReason, EngineOptions, Message, Notification, Payload } from "../link/protocol.ts";
import type { Event, Media, Sync } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";
import { consoleReporter, type AudioDiagnostic } from "./diagnostics.ts";
import { Linker } from "./linker.ts";
import { MediaLoader } from "./loading/media-loader.ts";

/** Messages are unpacked on the audio thread, where a larger one can cause a dropout. */
const SLICE_CHARACTERS = 32_000;

/** How a session reaches its engine: through an AudioWorklet, or directly in Node. */
export interface Transport {
  /** Evaluates units where the engine runs, in order. */
  addUnits(units: UnitCode[]): Promise<void>;
  post(message: Message): void;
  /** Fetches and decodes a file at its own rate. Rejects with a coded error that names it. */
  decode(media: Media, bytes?: Promise<ArrayBuffer>): Promise<Float32Array[]>;
  /** Where files come over a network: fetches one, for `decode` to take later. */
  download?(media: Media): Promise<ArrayBuffer>;
  close(): Promise<void>;
}

export interface SessionOptions extends EngineOptions {
  /** Receives run-time warnings and errors. By default each goes once to the console. */
  onDiagnostic?: (diagnostic: AudioDiagnostic) => void;
}

/** The game thread's end of one engine: sends commands in order and takes notifications. */
export class Session {
  readonly linker = new Linker();
  declare readonly options: SessionOptions;
  declare readonly transport: Transport;
  declare readonly report: (diagnostic: AudioDiagnostic) => void;
  /** What settles each playing event's `ended`, by its number. */
  readonly endings = new Map<number, (reason: EndReason) => void>();
  /** Called on disposal. */
  readonly cleanUps: (() => void)[] = [];
  /** By notification name. Free functions add their own. */
  readonly handlers: Record<string, (...values: never[]) => void> = {
    echo: () => this.#echoes.shift()?.(),
    ended: (id: number, reason: EndReason) => {
      this.endings.get(id)?.(reason);
      this.endings.delete(id);
    },
    diagnostic: (code: string, message: string, event?: string) =>
      this.report({ code, message, event }),
  };
  readonly media: MediaLoader = new MediaLoader(this);
  /** Goes before each command, to wrap it in another. */
  prefix: unknown[] = [];
  /** The last number given to an emitter or a playing event. */
  lastId = 0;
  /** Commands are on their way to the engine. */
  sending = false;
  disposed = false;

  /** Hears of each post, in a context that can be locked. */
  declare posted?: (event: Event, id: number) => void;

  readonly #outbox: Message = [];
  readonly #echoes: (() => void)[] = [];
  readonly #movedSyncs: Sync[] = [];
  #moves: number[] = [];

  constructor(transport: Transport, options: SessionOptions) {
    this.transport = transport;
    this.options = options;
    this.report = options.onDiagnostic ?? consoleReporter();
  }

  receive([name, ...values]: Notification): void {
    if (!this.disposed) this.handlers[name]?.(...(values as never[]));
  }

  send(command: unknown[], payload?: Payload): void {
    if (this.disposed) return;
    this.sendMoves();
    const texts = this.linker.encode([...this.prefix, ...command]);
    const last = texts.pop()!;
    for (const text of texts) this.#outbox.push([text]);
    this.#outbox.push([last, payload]);
    void this.#pump();
  }

  set(emitter: number, sync: Sync, value: number): void {
    const syncs = this.#movedSyncs;
    if (!syncs.includes(sync)) syncs.push(sync);
    this.move(~emitter, value, syncs.indexOf(sync), 0);
  }

  /** Moves of emitters and of syncs that follow one another travel as one array. */
  move(emitter: number, x: number, y: number, z: number): void {
    this.#moves.push(emitter, x, y, z);
    void this.#pump();
  }

  sendMoves(): void {
    const moves = this.#moves;
    if (!moves.length) return;
    this.#moves = [];
    this.send(["move", this.#movedSyncs.splice(0)], [new Float64Array(moves)]);
  }

  /** Resolves once the engine has applied every command so far. */
  echo(): Promise<void> {
    return new Promise((resolve) => {
      if (this.disposed) return resolve();
      this.#echoes.push(resolve);
      this.send(["echo"]);
    });
  }

  async dispose(): Promise<void> {
    if (this.disposed) return;
    this.disposed = true;
    for (const settle of this.endings.values()) settle("stopped");
    for (const done of [...this.#echoes, ...this.cleanUps]) done();
    return this.transport.close();
  }

  async #pump(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    // Everything that the game does in this turn goes together.
    await undefined;
    const outbox = this.#outbox;
    const { newUnits } = this.linker;
    for (this.sendMoves(); outbox.length && !this.disposed; this.sendMoves()) {
      while (newUnits.length) {
        await this.transport
          .addUnits(newUnits.splice(0))
          .catch((error: AudioDiagnostic) =>
            this.receive(["diagnostic", error.code, error.message]),
          );
      }
      let count = 0;
      for (let size = 0; count < outbox.length && size < SLICE_CHARACTERS; count++) {
        size += outbox[count][0].length;
      }
      const slice = outbox.splice(0, count);
      const applied =
        outbox.length &&
        new Promise((resolve) => {
          this.handlers.slice = resolve;
          slice.push(['["echo","slice"]']);
        });
      this.transport.post(slice);
      await applied;
    }
    this.sending = false;
  }
}
