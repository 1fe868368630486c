import type { Engine, Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { ContinuousSettings } from "../../link/containers/continuous.ts";
import { cueOf, playCue, type Cue } from "./cue.ts";
import { joinBus } from "./join-bus.ts";
import { StallGuard, warnOfStall } from "./stall-guard.ts";

type Container = Live<ContinuousSettings> & NodeRecord;

/** The children of one play, in order. */
export interface Order {
  /** How many it plays; Infinity when endless. */
  readonly length: number;
  /** The index of the next child. */
  next(): number;
  /** The child last drawn has started. */
  started?(): void;
}

/** What a transition's unit exports. `conduct` starts the first child, and arranges the rest. */
interface TransitionUnit {
  conduct(playlist: Playlist): void;
}

/** A play's passes; Infinity when endless. */
export function passesOf(engine: Engine, { loops = 1 }: Container): number {
  return loops === 0 ? Infinity : Math.max(Math.round(engine.draw(loops)), 1);
}

/** Cues a continuous container, which is also how one begins when nothing has cued it. */
export function cuePlaylist(container: Container, above: Playback, order: Order): Cue {
  if (!container.children.length)
    return { node: container, begin: (playback) => warnIfEndless(container, playback) };
  const next = cueOf(container.children[order.next()], above);
  return {
    node: container,
    first: next.first,
    begin(playback: Playback): void {
      const playlist = new Playlist(container, playback, order, next);
      (container.transition.unit as object as TransitionUnit).conduct(playlist);
    },
  };
}

function warnIfEndless({ loops }: Container, playback: Playback): void {
  if (loops === 0) warnOfStall(playback);
}

/** One play of a continuous container. Its transition decides when each child starts. */
export class Playlist {
  readonly container: Container;
  readonly playback: Playback;
  /** The next child, chosen when the one before it starts so that its media has time to load. */
  next?: Cue;
  /** Children started so far. */
  count = 0;
  readonly #order: Order;
  readonly #guard: StallGuard;

  constructor(container: Container, playback: Playback, order: Order, next: Cue) {
    this.container = container;
    this.playback = playback;
    this.next = next;
    this.#order = order;
    this.#guard = new StallGuard(playback, container.children.length);

    playback.continuous ||= this.endless;
    playback.setPlayer({ hasMore: () => !!this.next, break: () => this.finish() });
    joinBus(playback, container.bus);
  }

  get endless(): boolean {
    return this.#order.length === Infinity;
  }

  /** Draws the transition's duration, in frames. */
  duration(): number {
    const { engine } = this.playback;
    const { transition } = this.container;
    const drawn = engine.draw(transition.duration);
    return engine.frames(engine.value(transition, "transitionDuration", this.playback, drawn));
  }

  /** Starts the next child, if there is one. `waited` is false if it has only waited on a failure. */
  advance(prepare?: (child: Playback) => void, waited = true): void {
    const { next, playback, container } = this;
    const order = this.#order;
    if (!next) return;
    if (this.#guard.stalled(waited)) return this.finish();
    order.started?.();
    // Set first, since a child can end as it starts.
    const more = ++this.count < order.length;
    this.next = more ? cueOf(container.children[order.next()], playback) : undefined;
    playCue(playback, next, prepare);
  }

  /** Runs `work` after `frames`. Even 0 goes through the clock, so the stack never deepens. */
  schedule(frames: number, work: () => void): void {
    if (this.next) this.playback.after(frames, work);
  }

  /** Starts nothing more. */
  finish(): void {
    const { playback } = this;
    this.next = undefined;
    playback.tasks.clear();
    playback.settle();
  }
}
