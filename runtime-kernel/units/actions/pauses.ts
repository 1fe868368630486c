import { RELEASE_SECONDS, Voice } from "../../engine/index.ts";
import type { Engine, Playback, PlayingEvent, Task } from "../../engine/index.ts";
import type { CurveShape } from "../../link/records.ts";
import { PauseState } from "./pause-state.ts";
import { subtree } from "./subtree.ts";

export interface Fade {
  readonly seconds: number;
  readonly shape?: CurveShape;
}

function hasSounded(playback: Playback): boolean {
  return (
    playback instanceof Voice && playback.state !== "created" && playback.state !== "scheduled"
  );
}

/**
 * Every pause of one engine. Each playback and each delayed action counts its own, so that a Resume
 * need not have the same reach as the Pause. No playback has more than any of its children.
 */
class Pauses {
  readonly #engine: Engine;
  readonly #states = new WeakMap<Playback, PauseState>();
  readonly #taskCounts = new WeakMap<Task, number>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({
      created: (child) => {
        const state = child.parent && this.#states.get(child.parent);
        if (state?.inForce) this.#stateOf(child).inherit(state);
      },
      stopping: (root) => {
        for (const playback of subtree(root)) {
          const state = this.#states.get(playback);
          if (state?.count) state.stopped = true;
        }
      },
    });
  }

  pause(root: Playback, fade: Fade): void {
    this.pauseEach(subtree(root), fade);
  }

  /** With each playback, the list must have all under it that would otherwise have fewer pauses. */
  pauseEach(playbacks: Playback[], { seconds, shape }: Fade): void {
    // All stand still on the same frame, so that layers stay aligned.
    const frames = playbacks.some(hasSounded) ? this.#framesOf(seconds) : 0;
    for (const playback of playbacks) this.#stateOf(playback).add(frames, shape);
  }

  resume(root: Playback, master: boolean | undefined, fade: Fade): void {
    this.resumeEach(subtree(root), master, fade);
    this.#lowerFrom(root.parent, this.#states.get(root)?.count ?? 0);
  }

  resumeEach(playbacks: Playback[], master: boolean | undefined, { seconds, shape }: Fade): void {
    // A sound that was paused before its first sample keeps its attack.
    const frames = seconds > 0 || playbacks.some(hasSounded) ? this.#framesOf(seconds) : 0;
    for (const playback of playbacks) {
      const state = this.#states.get(playback);
      if (state?.count) state.lower(master ? 0 : state.count - 1, frames, shape);
    }
  }

  pauseTask(task: Task): void {
    this.#taskCounts.set(task, (this.#taskCounts.get(task) ?? 0) + 1);
    this.#engine.scheduler.park(task);
  }

  resumeTask(task: Task, event: PlayingEvent, master: boolean | undefined): void {
    const count = master ? 0 : Math.max((this.#taskCounts.get(task) ?? 0) - 1, 0);
    this.#taskCounts.set(task, count);
    if (!count) this.#engine.scheduler.restore(task);
    this.#lowerFrom(event, count);
  }

  #lowerFrom(playback: Playback | undefined, count: number): void {
    for (; playback; playback = playback.parent) this.#states.get(playback)?.lower(count, 0);
  }

  /** As with a stop, no fade is so short that it clicks. */
  #framesOf(seconds: number): number {
    return this.#engine.frames(Math.max(seconds, RELEASE_SECONDS));
  }

  #stateOf(playback: Playback): PauseState {
    if (!this.#states.has(playback)) {
      this.#states.set(playback, new PauseState(playback));
    }
    return this.#states.get(playback)!;
  }
}

const createPauses = (engine: Engine): Pauses => new Pauses(engine);

export function pausesOf(engine: Engine): Pauses {
  return engine.use(createPauses);
}
