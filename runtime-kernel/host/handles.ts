import type { Command, EndReason, Payload, UnitCall } from "../link/protocol.ts";
import type { Bank, Event, Parameter, State, Switch, Sync } from "../link/records.ts";
import { check, SECONDS } from "./checks.ts";
import { isUsable, isUsableVector, within } from "./numbers.ts";
import { EVENT, PARAMETER, STATE, SWITCH } from "./record-rules.ts";
import type { Session } from "./session.ts";

/** One post of an event. */
export class Playing {
  /** Says why it ended, once its actions are done and its sounds have ended. It never rejects. */
  readonly ended: Promise<EndReason>;
  /** @internal */
  readonly session: Session;
  /** @internal */
  readonly id: number;
  /** When it is posted, if that is timed. @internal */
  readonly time?: number;

  /** @internal */
  constructor(session: Session, time?: number) {
    this.time = time;
    this.session = session;
    this.id = ++session.lastId;
    this.ended = new Promise((resolve) =>
      session.disposed ? resolve("refused") : session.endings.set(this.id, resolve),
    );
  }

  /** Fades out over `seconds`, and cancels delayed actions, or the post if its time has not come. */
  stop(seconds = 0): void {
    check("stop", "seconds", seconds, SECONDS);
    if (this.time !== undefined) this.session.timing!.cancelTimed({ playing: this.id });
    this.session.send(["stop", this.id, seconds]);
  }

  /** A command about it waits for it to be posted. @internal */
  send(command: Command): void {
    this.session.sendAt(this.session.timing?.timeFor(command, this.time), command);
  }
}

/** @internal */
export interface PostSettings {
  /** In place of what the event says. */
  readonly endless?: boolean;
  /** In place of the time of `at`. */
  readonly time?: number;
  /** Sends what must reach the engine ahead of the post. */
  readonly prepare?: (playing: Playing) => void;
}

/** What the `Audio` object and emitters can both do. */
export class Poster {
  /** @internal */
  readonly session: Session;
  /** The emitter's number. 0 is the `Audio` object, whose values are the global ones. @internal */
  readonly id: number;
  /** @internal */
  disposed = false;

  /** @internal */
  constructor(session: Session, id: number) {
    this.session = session;
    this.id = id;
  }

  /** Performs an event's actions, and loads what they need. */
  post(event: Event): Playing {
    check("post", "event", event, EVENT);
    return this.start(event);
  }

  setSwitch(value: Switch): void {
    check("setSwitch", "value", value, SWITCH);
    this.set(value.group, value.id);
  }

  /** A value that is not finite is ignored. */
  setParameter(parameter: Parameter, value: number): void {
    check("setParameter", "parameter", parameter, PARAMETER);
    if (isUsable(this.session, "setParameter", "value", value)) this.set(parameter, within(value));
  }

  /** The one path of every post. A performer takes the place of the event's actions. @internal */
  start(event: Event, performer?: UnitCall, settings: PostSettings = {}): Playing {
    const { endless = event.endless, time = this.session.time, prepare } = settings;
    const { session } = this;
    const playing = new Playing(session, time);
    if (!this.use(time)) session.receive(["ended", playing.id, "refused"]);
    else {
      prepare?.(playing);
      session.sendAt(time, ["post", event, playing.id, this.id, performer]);
      session.posted?.(event, playing.id, time, endless);
    }
    return playing;
  }

  /** @internal */
  set(sync: Sync, value: number): void {
    if (this.use()) this.session.moves.addSync(this.id, sync, value);
  }

  /** Sends a command about this emitter, unless it is disposed of. @internal */
  send(command: Command, payload?: Payload): void {
    if (this.use()) this.session.send(command, payload);
  }

  /** Whether a call can be made on it. If so, it lasts until the call's time. @internal */
  use(time?: number): boolean {
    if (this.disposed || this.session.disposed) return false;
    this.session.timing?.needEmitter(this.id, time);
    return true;
  }
}

/** A thing in the game that makes sound, with its own position, switches and parameters. */
export class Emitter extends Poster {
  /** Until this is called, the emitter is at the listener. A position that is not finite is ignored. */
  setPosition(x: number, y: number, z: number): void {
    const { session } = this;
    if (isUsableVector(session, "setPosition", x, y, z) && this.use()) {
      session.moves.addPosition(this.id, within(x), within(y), within(z));
    }
  }

  /** Frees the emitter. What is playing on it goes on, with its last values. */
  dispose(): void {
    if (!this.disposed) this.session.forgetEmitter(this.id);
    this.disposed = true;
  }
}

/** One engine. Events posted on it play at the listener, and values set on it are global. */
export class Audio extends Poster {
  emitter(): Emitter {
    const emitter = new Emitter(this.session, ++this.session.lastId);
    this.session.abandoned.register(emitter, emitter.id);
    return emitter;
  }

  setState(value: State): void {
    check("setState", "value", value, STATE);
    this.set(value.group, value.id);
  }

  /** Brings in the code and media of events or banks, so that they start at once when posted. */
  async load(...items: (Event | Bank)[]): Promise<void> {
    const { session } = this;
    if (!session.loading && !session.disposed) await session.complete!();
    await session.loading?.load(session, items);
  }

  /**
   * Delivers every call so far, and all the media that it could need, to the engine. Await it
   * before `startRendering()` on an offline context.
   */
  async flush(): Promise<void> {
    const { session } = this;
    if (!session.loading) await session.complete!().catch(() => {});
    await session.loading?.flush(session);
  }

  /** Stops everything and frees it. The context is closed only if `createAudio` made it. */
  dispose(): Promise<void> {
    return this.session.dispose();
  }
}
