import { consoleReporter, type AudioDiagnostic } from "../link/diagnostics.ts";
import type { MediaAccess } from "../link/obtaining/obtain.ts";
import type { Command, EndReason, EngineOptions } from "../link/protocol.ts";
import type { Message, Notification, Payload } from "../link/protocol.ts";
import type { Event, Linked } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";
import { DEVELOPMENT } from "./development.ts";
import { codedError } from "./diagnostics.ts";
import { Linker } from "./linker.ts";
import type * as Keeping from "./loading/keeping.ts";
import { MediaLoader } from "./loading/media-loader.ts";
import { Moves } from "./moves.ts";
import { Outbox } from "./outbox.ts";
import type { StalePosts } from "./page/stale-posts.ts";
import type { Timing } from "./timing.ts";

/** How a session reaches its engine: through an AudioWorklet, or directly in Node. */
export interface Transport extends MediaAccess {
  /** Evaluates units where the engine runs, in order. */
  addUnits(units: UnitCode[]): Promise<void>;
  post(message: Message): void;
  close(): Promise<void>;
}

export interface SessionOptions extends EngineOptions {
  /** Receives run-time warnings and errors. By default each goes once to the console. */
  onDiagnostic?: (diagnostic: AudioDiagnostic) => void;
}

/** The game thread's end of one engine: sends commands in order and takes notifications. */
export class Session {
  readonly linker = new Linker();
  readonly options: SessionOptions;
  readonly transport: Transport;
  readonly report: (diagnostic: AudioDiagnostic) => void;
  /** What settles each playing event's `ended`, by its number. */
  readonly endings = new Map<number, (reason: EndReason) => void>();
  /** Called on disposal. */
  readonly cleanUps: (() => void)[] = [];
  /** By notification name. Free functions add their own. */
  readonly handlers: Record<string, (...values: never[]) => void> = {
    ended: (id: number, reason: EndReason) => {
      this.endings.get(id)?.(reason);
      this.endings.delete(id);
    },
    diagnostic: (code: string, message: string, event?: string) =>
      this.report({ code, message, event }),
  };
  readonly media: MediaLoader = new MediaLoader(this);
  readonly outbox: Outbox = new Outbox(this);
  /** Each sends the calls that it has been gathering into one array, if there are any. */
  readonly batches: (() => void)[] = [];
  readonly moves: Moves = new Moves(this);
  /** Inside `at`, the time at which calls take effect. */
  time?: number;
  timing?: Timing;
  /** The last number given to an emitter or a playing event. */
  lastId = 0;
  disposed = false;

  /** Hears of each post, in a context that can be locked. */
  posted?: (event: Event, id: number, time?: number, endless?: boolean) => void;
  /** In such a context: what was posted while it stood still, before `stalePosts` had come. */
  earlyPosts?: Parameters<NonNullable<Session["posted"]>>[];
  /** These two come with `rest.ts`. */
  stalePosts?: StalePosts;
  loading?: Pick<typeof Keeping, "load" | "flush"> & {
    /** In real time: runs the code of what has been loaded, ahead of its first sound. */
    rehearse?: (items: readonly Linked[]) => void;
  };
  /** With a bundler plug-in: resolves once `rest.ts` is installed, and fetches it if need be. */
  complete?: () => Promise<unknown>;
  /** With a bundler plug-in: brings one of the audio thread's late files. */
  fetchPart?: (part: string) => Promise<unknown>;
  /** The attempts, but for failed ones, at those of them that units are waiting for. */
  awaitedFiles?: Map<string, Promise<unknown>>;
  /** Frees each emitter that the game lets go of, when it is collected. */
  readonly abandoned = new FinalizationRegistry((id: number) => this.forgetEmitter(id));
  /** None for `createHeadlessAudio`. */
  context?: BaseAudioContext;

  /** Audio of the game's own that is on its way, for which `flush` waits. */
  readonly supplies = new Set<Promise<unknown>>();
  /** Who waits for each `echo`, oldest first. */
  echoes?: (() => void)[];
  readonly #warned = new Set<string>();

  constructor(transport: Transport, options: SessionOptions) {
    this.transport = transport;
    this.options = options;
    const { onDiagnostic = consoleReporter() } = options;
    this.report = (diagnostic): void => {
      // The game's handler must not break off whatever is reporting.
      try {
        onDiagnostic(diagnostic);
      } catch (error) {
        console.error(error);
      }
    };
  }

  receive([name, ...values]: Notification): void {
    if (!this.disposed) this.handlers[name]?.(...(values as never[]));
  }

  warnOnce(code: string, message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.receive(["diagnostic", code, message]);
  }

  /** Sends a command for now or, inside `at`, for its time. */
  send(command: Command, payload?: Payload): void {
    this.sendAt(this.timing?.timeFor(command), command, payload);
  }

  /** A command that cannot be linked gives the error that it reports. A post then ends as "failed". */
  sendAt(time: number | undefined, command: Command, payload?: Payload): Error | void {
    if (this.disposed) return;
    try {
      this.closeBatches();
      const texts = this.linker.encode(this.timing?.timed(time, command) ?? command);
      const last = texts.pop()!;
      for (const text of texts) this.outbox.commands.push([text]);
      this.outbox.commands.push([last, payload]);
      this.outbox.sendSoon();
    } catch (cause) {
      const post = command[0] === "post" ? command : undefined;
      const error = codedError(
        "ERR_LINK_FAULT",
        (DEVELOPMENT ? "Cannot send it to the engine: " : "") + String(cause),
      );
      this.receive(["diagnostic", error.code, error.message, post?.[1].name]);
      if (post) this.receive(["ended", post[2], "failed"]);
      return error;
    }
  }

  closeBatches(): void {
    for (const close of this.batches) close();
  }

  /** Frees an emitter, after the timed calls that need it. */
  forgetEmitter(emitter: number): void {
    this.sendAt(this.timing?.releaseEmitter(emitter), ["forget", emitter]);
  }

  async dispose(): Promise<void> {
    if (this.disposed) return;
    this.disposed = true;
    for (const settle of this.endings.values()) settle("stopped");
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    return this.transport.close();
  }
}
