import { runCommand, type Engine, type LiveCommand, type Task } from "../engine/index.ts";
import type { Cancellation } from "../link/protocol.ts";

interface TimedPost {
  readonly task: Task;
  readonly emitter: number;
  readonly event: { readonly id: number; readonly endless?: boolean };
}

/** The posts whose time has not come, by the number of their playing event. */
const createPosts = (): Map<number, TimedPost> => new Map();

const OPERATIONS = {
  /** Runs a command at a time on the context's clock, or now if that has passed. */
  run(engine: Engine, seconds: number, ...timed: LiveCommand): void {
    const frame = engine.frames(seconds) - engine.origin;
    if (frame < engine.now) return runCommand(engine, timed);
    if (timed[0] !== "post")
      return void engine.scheduler.add(frame, () => runCommand(engine, timed));

    const [, event, id, emitter] = timed;
    const posts = engine.use(createPosts);
    const task = engine.scheduler.add(frame, () => {
      posts.delete(id);
      runCommand(engine, timed);
    });
    posts.set(id, { task, emitter, event });
  },

  cancel(engine: Engine, { playing, emitter, event, onlyEndless, reason }: Cancellation): void {
    const posts = engine.use(createPosts);
    for (const id of playing === undefined ? posts.keys() : [playing]) {
      const post = posts.get(id);
      if (!post || (onlyEndless && !post.event.endless)) continue;
      if (emitter !== undefined && post.emitter !== emitter) continue;
      if (event !== undefined && post.event.id !== event) continue;
      post.task.group.delete(post.task);
      posts.delete(id);
      engine.notify(["ended", id, reason ?? "stopped"]);
    }
  },
};

export function command(engine: Engine, name: keyof typeof OPERATIONS, ...values: never[]): void {
  (OPERATIONS[name] as (engine: Engine, ...values: never[]) => void)(engine, ...values);
}
