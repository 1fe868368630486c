import type { EndReason } from "../link/protocol.ts";
import type { Bank, Event, Parameter, State, Switch, Sync } from "../link/records.ts";
import type { Session } from "./session.ts";

/** One post of an event. */
export class Playing {
  /** Says why it ended, once its actions are done and its sounds have ended. It never rejects. */
  declare readonly ended: Promise<EndReason>;
  /** @internal */
  declare readonly session: Session;
  /** @internal */
  declare readonly id: number;

  /** @internal */
  constructor(session: Session) {
    this.session = session;
    this.id = ++session.lastId;
    this.ended = new Promise((resolve) =>
      session.disposed ? resolve("refused") : session.endings.set(this.id, resolve),
    );
  }

  /** Fades out over `seconds`, and cancels delayed actions. Once it has ended, does nothing. */
  stop(seconds = 0): void {
    this.session.send(["stop", this.id, seconds]);
  }
}

/** What the `Audio` object and emitters can both do. */
export class Poster {
  /** @internal */
  declare readonly session: Session;
  /** The emitter's number. 0 is the `Audio` object, whose values are the global ones. @internal */
  declare readonly id: number;
  /** @internal */
  disposed = false;

  /** @internal */
  constructor(session: Session, id: number) {
    this.session = session;
    this.id = id;
  }

  /** Performs an event's actions, and loads what they need. */
  post(event: Event): Playing {
    if (event?.kind !== "event") throw new TypeError("post() takes one of the generated Events.");
    const playing = new Playing(this.session);
    if (this.disposed) this.session.receive(["ended", playing.id, "refused"]);
    else this.session.send(["post", event, playing.id, this.id]);
    this.session.posted?.(event, playing.id);
    return playing;
  }

  setSwitch(value: Switch): void {
    this.set(value.group, value.id);
  }

  /** A value that is not finite is ignored. */
  setParameter(parameter: Parameter, value: number): void {
    this.set(parameter, value);
  }

  /** @internal */
  set(sync: Sync, value: number): void {
    if (!this.disposed && Number.isFinite(value)) this.session.set(this.id, sync, value);
  }
}

/** A thing in the game that makes sound, with its own position, switches and parameters. */
export class Emitter extends Poster {
  /** Until this is called, the emitter is at the listener. A position that is not finite is ignored. */
  setPosition(x: number, y: number, z: number): void {
    if (!this.disposed && Number.isFinite(x + y + z)) this.session.move(this.id, x, y, z);
  }

  /** Frees the emitter. What is playing on it goes on, with its last values. */
  dispose(): void {
    this.session.send(["forget", this.id]);
    this.disposed = true;
  }
}

/** One engine. Events posted on it play at the listener, and values set on it are global. */
export class Audio extends Poster {
  emitter(): Emitter {
    return new Emitter(this.session, ++this.session.lastId);
  }

  setState(value: State): void {
    this.set(value.group, value.id);
  }

  /** Brings in the code and media of events or banks, so that they start at once when posted. */
  async load(...items: (Event | Bank)[]): Promise<void> {
    const { session } = this;
    if (session.disposed) return;
    session.send(["echo", "linked", items]);
    for (const item of items) session.media.loaded.add(item);
    await Promise.all(session.media.keep(items));
    await session.echo();
  }

  /**
   * Delivers every call so far, and all the media that it could need, to the engine. Await it
   * before `startRendering()` on an offline context.
   */
  async flush(): Promise<void> {
    const { session } = this;
    const events = session.linker.records.filter(({ kind }) => kind === "event");
    await Promise.allSettled(session.media.keep(events, true));
    await session.echo();
  }

  /** Stops everything and frees it. The context is closed only if `createAudio` made it. */
  dispose(): Promise<void> {
    return this.session.dispose();
  }
}
