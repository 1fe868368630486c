import type { EndReason } from "../link/protocol.ts";
import type { CurveShape } from "../link/records.ts";
import type { Task } from "./clock.ts";
import type { Engine } from "./engine.ts";
import type { Emitter, Holder, NodeRecord, Subject } from "./interface.ts";
import type { PlayingEvent } from "./playing-event.ts";
import { Ramp } from "./ramp.ts";

/** The shortest fade with which anything stops. */
export const RELEASE_SECONDS = 0.01;

/** A holder and its ancestors, nearest first. */
export function lineage(holder: Holder | undefined): Holder[] {
  const holders = [];
  for (; holder; holder = holder.parent) holders.push(holder);
  return holders;
}

/**
 * One playing instance of a node. Instances form a tree, with a posted event at the root and voices
 * as the leaves. One ends when its children and tasks have. A node player that needs more replaces
 * `childEnded`, `interrupt` or `settle` on its instance.
 */
export class Playback implements Subject {
  readonly engine: Engine;
  readonly emitter: Emitter;
  readonly event: PlayingEvent;
  readonly parent?: Playback;
  readonly node: NodeRecord;
  /** The records whose properties and features reach it, and whose IDs actions match. */
  readonly holders: Holder[];
  readonly children = new Set<Playback>();
  /** Delayed work. It holds the playback open, and a stop cancels it. */
  readonly tasks = new Set<Task>();
  /** The ends of fades, which do neither. */
  readonly timers = new Set<Task>();
  /** Gains on everything under it, in its own time. */
  readonly fades: Ramp[] = [];
  /** Called once, when it has ended. */
  readonly cleanUps: (() => void)[] = [];
  /** Frames for which it stood still. Its own time is `engine.now - lag`. */
  lag = 0;
  stale = true;
  /** It has no end of its own. Its voices take the continuous pool. */
  continuous: boolean;
  /** Set by the first stop, or else by its last child. */
  reason: EndReason = "finished";
  /** A stop has reached it, though it may still be fading. */
  stopping = false;
  /** It may start nothing more. */
  closed = false;
  ended = false;
  /** The one of `fades` that Play and Stop share. Most playbacks never need it. */
  #level?: Ramp;

  constructor(engine: Engine, emitter: Emitter, node: NodeRecord, parent?: Playback) {
    this.engine = engine;
    this.emitter = emitter;
    this.node = node;
    this.parent = parent;
    this.event = parent?.event ?? (this as Playback as PlayingEvent);
    this.holders = lineage(node);
    this.continuous = !!parent?.continuous;
    parent?.children.add(this);
  }

  /** Runs work after `frames`, and stays open until then. */
  after(frames: number, work: () => void): Task {
    const run = (): void => {
      work();
      this.settle();
    };
    return this.engine.clock.add(this.engine.now + frames, run, this.tasks);
  }

  /** Starts a child. `prepare` sees it before its initial delay and before it sounds. */
  play(node: NodeRecord, prepare?: (child: Playback) => void): Playback {
    const child = this.engine.instantiate(node, this);
    prepare?.(child);
    const delay = this.engine.frames(this.engine.value(node, "initialDelay", child));
    if (delay) child.after(delay, () => child.begin());
    else child.run(() => child.begin());
    return child;
  }

  /** Runs work now. It stays open meanwhile, even if a child ends as soon as it starts. */
  run(work: () => void): void {
    const hold = { frame: this.engine.now, run: work, owner: this.tasks };
    this.tasks.add(hold);
    this.engine.guard(work, this);
    this.tasks.delete(hold);
    this.settle();
  }

  begin(): void {
    this.node.unit!.play(this.node as never, this);
  }

  fade(ramp: Ramp, to: number, frames: number, shape?: CurveShape, then = (): void => {}): void {
    const { now, clock } = this.engine;
    ramp.move(to, now - this.lag, frames, shape);
    // Even with nothing to do, the timer ends a slice of samples where the fade ends.
    clock.add(now + frames, then, this.timers);
  }

  #levelRamp(initial: number): Ramp {
    if (!this.#level) this.fades.push((this.#level = new Ramp(initial)));
    return this.#level;
  }

  fadeIn(frames: number, shape?: CurveShape): void {
    if (frames) this.fade(this.#levelRamp(0), 1, frames, shape);
  }

  /** The product of its own fades and its ancestors'. */
  gainAt(frame: number): number {
    let gain = 1;
    // oxlint-disable-next-line typescript/no-this-alias -- V8 does not inline a recursion.
    for (let at: Playback | undefined = this; at; at = at.parent) {
      for (const fade of at.fades) gain *= fade.at(frame - at.lag);
    }
    return gain;
  }

  stop(seconds = 0, shape?: CurveShape, reason: EndReason = "stopped"): void {
    if (this.closed) return;
    const fade = this.#levelRamp(1);
    const frames = this.engine.frames(seconds);
    const endsSooner = this.stopping && !fade.to && fade.end + this.lag <= this.engine.now + frames;
    if (!this.stopping) this.reason = reason;
    if (seconds <= RELEASE_SECONDS) this.release();
    else if (!endsSooner) {
      this.fade(fade, 0, frames, shape, () => this.release());
      this.interrupt();
    }
  }

  /** A stop has begun: cancels delayed work, and lets what is sounding fade. */
  interrupt(): void {
    this.stopping = true;
    this.tasks.clear();
    for (const child of this.children) child.interrupt();
    this.settle();
  }

  /** Ends everything under it as soon as can be done without a click. */
  release(): void {
    this.stopping = this.closed = true;
    this.tasks.clear();
    for (const child of this.children) child.release();
    this.settle();
  }

  /** Called before it settles, so that a container can start the next child on the same frame. */
  childEnded(_child: Playback): void {}

  settle(): void {
    if (!this.children.size && !this.tasks.size) this.end();
  }

  end(): void {
    if (this.ended) return;
    this.ended = this.closed = true;
    this.tasks.clear();
    this.timers.clear();
    for (const cleanUp of this.cleanUps) cleanUp();

    const { parent } = this;
    if (!parent) return;
    parent.children.delete(this);
    if (!parent.stopping) parent.reason = this.reason;
    if (!parent.closed) parent.childEnded(this);
    parent.settle();
  }
}
