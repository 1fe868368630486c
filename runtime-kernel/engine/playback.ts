import type { EndReason } from "../link/protocol.ts";
import type { CurveShape } from "../link/records.ts";
import { Clock } from "./clock.ts";
import type { Engine } from "./engine.ts";
import { HAS_INITIAL_DELAYS } from "./features.ts";
import type { Emitter, Holder, NodeRecord, Subject } from "./interface.ts";
import { tellObservers, type PlaybackObserver } from "./observers.ts";
import type { Player } from "./player.ts";
import type { PlayingEvent } from "./playing-event.ts";
import { Ramp } from "./ramp.ts";
import type { Task, TaskGroup } from "./scheduler.ts";

/** The shortest fade with which anything stops. @inferred */
export const RELEASE_SECONDS = 0.01;

const NO_PLAYER: Player = {};

/** A gain on everything under a playback. */
export interface Fade {
  /** `frame` is on the playback's own clock. */
  at(frame: number): number;
  /** The least that it counts as when a voice's level is judged: 1 hides it from that. */
  readonly to: number;
}

/** A holder and its ancestors, nearest first. */
export function lineage(holder: Holder | undefined): Holder[] {
  const holders = [];
  for (; holder; holder = holder.parent) holders.push(holder);
  return holders;
}

/**
 * One playing instance of a node. Instances form a tree, with a posted event at the root and voices
 * as the leaves. One ends when its children and tasks have.
 */
export class Playback implements Subject {
  readonly engine: Engine;
  readonly emitter: Emitter;
  readonly event: PlayingEvent;
  readonly node: NodeRecord;
  /** The records whose properties and features reach it, and whose IDs actions match. */
  readonly holders: Holder[];
  readonly clock: Clock;
  fades?: Fade[] = undefined;
  /** It has a fade, or something above it has. */
  isFaded?: boolean = undefined;
  /** Called once, when it has ended. */
  readonly cleanUps: (() => void)[] = [];
  stale = true;
  /** It has no end of its own. Its voices take the continuous pool. */
  continuous: boolean;
  /** Set by the first stop, or else by its last child. */
  reason: EndReason = "finished";
  /** It has been played, and its initial delay or a postponement is not over. */
  pending = false;
  /** A stop has reached it, though it may still be fading. */
  stopping = false;
  /** It may start nothing more. */
  closed = false;
  ended = false;
  /** Those that `observe` has added. */
  observers?: PlaybackObserver[] = undefined;
  #parent?: Playback;
  // Most voices need none of these three.
  #children?: Set<Playback>;
  #tasks?: TaskGroup;
  #timers?: TaskGroup;
  #player = NO_PLAYER;
  /** What must be over before it begins: its initial delay, and each postponement. */
  #waits = 0;
  #start?: (playback: Playback) => void;
  /** The one of `fades` that Play and Stop share. Most playbacks never need it. */
  #level?: Ramp;

  constructor(engine: Engine, emitter: Emitter, node: NodeRecord, parent?: Playback) {
    this.engine = engine;
    this.emitter = emitter;
    this.node = node;
    this.#parent = parent;
    this.event = parent?.event ?? (this as Playback as PlayingEvent);
    this.holders = lineage(node);
    this.continuous = !!parent?.continuous;
    this.clock = new Clock(this);
    if (parent?.isFaded) this.isFaded = true;
    parent?.children.add(this);
  }

  get parent(): Playback | undefined {
    return this.#parent;
  }

  get children(): Set<Playback> {
    return (this.#children ??= new Set());
  }

  /** Delayed work. It holds the playback open, and a stop cancels it. */
  get tasks(): TaskGroup {
    return (this.#tasks ??= new Set());
  }

  /** The ends of fades, which do neither. */
  get timers(): TaskGroup {
    return (this.#timers ??= new Set());
  }

  get player(): Player {
    return this.#player;
  }

  /** Gives it the parts of a player, in place of any of the same names. */
  setPlayer(parts: Player): void {
    this.#player = { ...this.#player, ...parts };
  }

  /** The observer hears of this playback, and of all that are or will be under it. */
  observe(observer: PlaybackObserver): void {
    (this.observers ??= []).push(observer);
    this.engine.announcer = tellObservers;
  }

  announce(moment: keyof PlaybackObserver, reason?: EndReason): void {
    this.engine.announcer?.(this, moment, reason);
  }

  /** Runs work after `frames`, and stays open until then. */
  after(frames: number, work: () => void): Task {
    const run = (): void => {
      work();
      this.settle();
    };
    return this.engine.scheduler.add(this.engine.now + frames, run, this.tasks);
  }

  /**
   * Starts a child. `prepare` sees it before its initial delay and before it sounds. `start` stands
   * in for the `play` of the node's unit.
   */
  play(
    node: NodeRecord,
    prepare?: (child: Playback) => void,
    start?: (child: Playback) => void,
  ): Playback {
    const child = this.engine.instantiate(node, this);
    const begin = child.postpone();
    child.#start = start;
    prepare?.(child);
    if (HAS_INITIAL_DELAYS) child.#afterInitialDelay(begin);
    else begin();
    return child;
  }

  #afterInitialDelay(work: () => void): void {
    const delay = this.engine.frames(this.engine.value(this.node, "initialDelay", this));
    if (delay) this.after(delay, work);
    else work();
  }

  /** Keeps it from beginning until the function that is returned has been called, once. */
  postpone(): () => void {
    this.pending = true;
    this.#waits++;
    return () => {
      if (!--this.#waits && !this.ended) this.run(() => this.#beginNow());
    };
  }

  /** Runs work now. It stays open meanwhile, even if a child ends as soon as it starts. */
  run(work: () => void): void {
    const hold = { frame: this.engine.now, run: work, group: this.tasks };
    this.tasks.add(hold);
    this.engine.guard(work, this);
    this.tasks.delete(hold);
    this.settle();
  }

  #beginNow(): void {
    this.pending = false;
    this.announce("beginning");
    this.begin();
    if (!this.ended) this.announce("begun");
  }

  protected begin(): void {
    if (this.#start) this.#start(this);
    else this.node.unit!.play(this.node as never, this);
  }

  /** Takes a descendant for its own child. Its parent goes on as though it had ended. */
  adopt(playback: Playback): void {
    const parent = playback.#parent!;
    parent.children.delete(playback);
    playback.#parent = this;
    this.children.add(playback);
    if (this.isFaded) playback.#markFaded();
    parent.#player.childEnded?.(playback);
    parent.settle();
  }

  addFade(fade: Fade): void {
    (this.fades ??= []).push(fade);
    this.#markFaded();
  }

  #markFaded(): void {
    if (this.isFaded) return;
    this.isFaded = true;
    for (const child of this.#children ?? []) child.#markFaded();
  }

  fade(ramp: Ramp, to: number, frames: number, shape?: CurveShape, then = (): void => {}): void {
    const { now, scheduler } = this.engine;
    ramp.move(to, this.clock.now, frames, shape);
    // Even with nothing to do, the timer ends a slice of samples where the fade ends.
    scheduler.add(now + frames, then, this.timers);
  }

  #levelRamp(initial: number): Ramp {
    if (!this.#level) this.addFade((this.#level = new Ramp(initial)));
    return this.#level;
  }

  fadeIn(frames: number, shape?: CurveShape): void {
    if (frames) this.fade(this.#levelRamp(0), 1, frames, shape);
  }

  /** The product of its own fades and its ancestors'. */
  gainAt(frame: number): number {
    let gain = 1;
    // oxlint-disable-next-line typescript/no-this-alias -- V8 does not inline a recursion.
    for (let at: Playback | undefined = this; at; at = at.#parent) {
      if (!at.fades) continue;
      for (const fade of at.fades) gain *= fade.at(frame - at.clock.lag);
    }
    return gain;
  }

  stop(seconds = 0, shape?: CurveShape, reason: EndReason = "stopped"): void {
    if (this.closed) return;
    this.announce("stopping", reason);
    const fade = this.#levelRamp(1);
    const frames = this.engine.frames(seconds);
    const endsSooner = this.stopping && !fade.to && fade.end <= this.clock.now + frames;
    if (!this.stopping) this.reason = reason;
    // A fade cannot run while time stands still, and would not be heard.
    if (seconds <= RELEASE_SECONDS || this.clock.isHalted) this.release();
    else if (!endsSooner) {
      this.fade(fade, 0, frames, shape, () => this.release());
      this.interrupt();
    }
  }

  /** A stop has begun: cancels delayed work, and lets what is sounding fade. */
  interrupt(): void {
    if (this.clock.isHalted) return this.release();
    this.stopping = true;
    if (this.#player.interrupt) this.#player.interrupt();
    else {
      this.#tasks?.clear();
      for (const child of this.children) child.interrupt();
    }
    this.settle();
  }

  /** Ends everything under it as soon as can be done without a click. */
  release(): void {
    this.stopping = this.closed = true;
    this.#tasks?.clear();
    for (const child of this.children) child.release();
    this.settle();
  }

  /** Ends it if nothing is left to wait for. */
  settle(): void {
    if (this.#children?.size || this.#tasks?.size) return;
    if (this.closed || !this.#player.holdsOpen?.()) this.end();
  }

  end(): void {
    if (this.ended) return;
    this.ended = this.closed = true;
    this.#tasks?.clear();
    this.#timers?.clear();
    for (const cleanUp of this.cleanUps) cleanUp();

    const parent = this.#parent;
    if (!parent) return;
    parent.children.delete(this);
    if (!parent.stopping) parent.reason = this.reason;
    if (!parent.closed) parent.#player.childEnded?.(this);
    parent.settle();
  }
}
