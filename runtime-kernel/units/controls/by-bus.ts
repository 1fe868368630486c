// A control reaches the posts that were made before it, and goes on reaching what they start later.
import { PlayingEvent } from "../../engine/index.ts";
import type { BusRecord, Engine, Playback, Task } from "../../engine/index.ts";
import { pausesOf, type Fade } from "../actions/pauses.ts";
import { subtree } from "../actions/subtree.ts";
import { cancelPosts, timedPostsOf } from "../timed-posts.ts";
import { BusMarks, type Mark } from "./bus-marks.ts";
import { routesOf, routesOfPlayback } from "./routes.ts";

const AT_ONCE: Fade = { seconds: 0 };

/** A delayed action that starts nothing, such as a Stop, keeps time with its event's sounds. */
function routesOfTask({ engine, record }: PlayingEvent, { action }: Task): BusRecord[] {
  const own = action ? routesOf(engine, action) : [];
  return own.length || !action ? own : routesOf(engine, record);
}

function isStopping(playback: Playback | undefined): boolean {
  return !!playback && (playback.stopping || isStopping(playback.parent));
}

class BusControls {
  readonly #engine: Engine;
  /** By the number of the playing event, which a timed post has before its time. */
  readonly #marks = new Map<number, BusMarks>();
  /** The timed post that is being performed. */
  #arriving?: PlayingEvent;

  constructor(engine: Engine) {
    this.#engine = engine;
    // A new playback must inherit its parent's pauses before it is given its own.
    pausesOf(engine);
    const refuse = (playback: Playback): void => {
      const marks = this.#marks.get(playback.event.id);
      // What is fading out goes on to its next sounds.
      if (marks?.isStopped(routesOfPlayback(playback)) && !isStopping(playback)) playback.stop();
    };
    engine.observe({
      created: (playback) => this.#created(playback),
      admitting: refuse,
      begun: (playback) => void (playback.parent && refuse(playback)),
    });
  }

  pause(bus: BusRecord, fade: Fade): void {
    this.#changePauses(bus, fade, (mark) => mark.pauses++);
  }

  resume(bus: BusRecord, fade: Fade, all: boolean): void {
    this.#changePauses(bus, fade, (mark) => (mark.pauses = all ? 0 : Math.max(mark.pauses - 1, 0)));
  }

  stop(bus: BusRecord, { seconds, shape }: Fade, sparesTimed: boolean): void {
    const engine = this.#engine;
    const timed = sparesTimed ? [] : [...timedPostsOf(engine)];
    const events = [...engine.events];
    const ids = [...engine.events.map(({ id }) => id), ...timed.map(([id]) => id)];
    this.#mark(ids, bus, (mark) => (mark.stopped = true));

    for (const [id, { event }] of timed) {
      if (this.#marks.get(id)!.isStopped(routesOf(engine, event)))
        cancelPosts(engine, { playing: id });
    }
    for (const event of events) {
      const marks = this.#marks.get(event.id)!;
      const stopUnder = ({ children }: Playback): void => {
        for (const child of Array.from(children)) {
          if (marks.isStopped(routesOfPlayback(child))) child.stop(seconds, shape);
          else stopUnder(child);
        }
      };
      for (const task of event.tasks) {
        if (!task.action || !marks.isStopped(routesOf(engine, task.action))) continue;
        event.tasks.delete(task);
        event.reason = "stopped";
      }
      stopUnder(event);
      event.settle();
    }
  }

  #mark(ids: number[], bus: BusRecord, change: (mark: Mark) => void): void {
    const { events, now } = this.#engine;
    const playing = new Set(events.map(({ id }) => id));
    const timed = timedPostsOf(this.#engine);
    for (const id of this.#marks.keys())
      if (!playing.has(id) && !timed.has(id)) this.#marks.delete(id);
    for (const id of ids) {
      if (!this.#marks.has(id)) this.#marks.set(id, new BusMarks());
      this.#marks.get(id)!.change(bus, now, change);
    }
  }

  /** How many of its pauses are its buses'. */
  #pausesOn(playback: Playback): number {
    const marks = this.#marks.get(playback.event.id);
    if (!marks || !playback.parent) return 0;
    return Math.max(marks.pauses(routesOfPlayback(playback)), this.#pausesOn(playback.parent));
  }

  #pausesOnTask(event: PlayingEvent, task: Task): number {
    return this.#marks.get(event.id)?.pauses(routesOfTask(event, task)) ?? 0;
  }

  #changePauses(bus: BusRecord, fade: Fade, change: (mark: Mark) => void): void {
    const engine = this.#engine;
    const pauses = pausesOf(engine);
    this.#finishArrival();
    const before = engine.events.map((event) => ({
      event,
      playbacks: subtree(event).map((playback) => [playback, this.#pausesOn(playback)] as const),
      tasks: [...event.tasks].map((task) => [task, this.#pausesOnTask(event, task)] as const),
    }));
    this.#mark([...engine.events.map(({ id }) => id), ...timedPostsOf(engine).keys()], bus, change);

    for (const { event, playbacks, tasks } of before) {
      const rises = playbacks.map(([playback, had]) => this.#pausesOn(playback) - had);
      const whose = (isIt: (rise: number) => boolean): Playback[] =>
        playbacks.filter((_, index) => isIt(rises[index])).map(([playback]) => playback);
      pauses.pauseEach(
        whose((rise) => rise > 0),
        fade,
      );
      for (let step = -1; rises.some((rise) => rise <= step); step--) {
        pauses.resumeEach(
          whose((rise) => rise <= step),
          false,
          fade,
        );
      }
      for (const [task, had] of tasks) {
        const has = this.#pausesOnTask(event, task);
        if (has > had) pauses.pauseTask(task);
        for (let count = had; count > has; count--) pauses.resumeTask(task, event, false);
      }
    }
  }

  #created(playback: Playback): void {
    const engine = this.#engine;
    const marks = this.#marks.get(playback.event.id);
    if (!marks) return;
    if (playback instanceof PlayingEvent) return this.#arrive(playback);

    if (playback.parent === this.#arriving) {
      const lost = marks.lostFrames(routesOfPlayback(playback), engine.now);
      if (lost) playback.after(lost, playback.postpone());
    }
    const own = this.#pausesOn(playback) - this.#pausesOn(playback.parent!);
    for (let count = 0; count < own; count++) pausesOf(engine).pauseEach([playback], AT_ONCE);
  }

  /**
   * A timed post is made at its time, so that calls on its handle find it. Its sounds and delayed
   * actions are then put off for as long as their bus has been paused, and so keep their spacing.
   */
  #arrive(event: PlayingEvent): void {
    const engine = this.#engine;
    this.#finishArrival();
    this.#arriving = event;
    engine.scheduler.add(engine.now, () => this.#finishArrival());
  }

  /** Its delayed actions exist only once it has been performed. */
  #finishArrival(): void {
    const event = this.#arriving;
    const marks = event && this.#marks.get(event.id);
    const { scheduler, now } = this.#engine;
    this.#arriving = undefined;
    if (!marks) return;
    for (const task of event.tasks) {
      const routes = routesOfTask(event, task);
      const isPaused = task.framesLeft !== undefined;
      scheduler.park(task);
      task.framesLeft! += marks.lostFrames(routes, now);
      if (!isPaused) scheduler.restore(task);
      for (let count = marks.pauses(routes); count; count--) pausesOf(this.#engine).pauseTask(task);
    }
  }
}

const createControls = (engine: Engine): BusControls => new BusControls(engine);

export function command(
  engine: Engine,
  name: "pause" | "resume" | "stop",
  bus: BusRecord,
  fade: Fade,
  option: boolean,
): void {
  const controls = engine.use(createControls);
  if (name === "pause") controls.pause(bus, fade);
  else if (name === "resume") controls.resume(bus, fade, option);
  else controls.stop(bus, fade, option);
}
