import { runCommand, type Engine, type LiveCommand } from "../engine/index.ts";
import { cancelPosts, timedPostsOf } from "./timed-posts.ts";

const OPERATIONS = {
  /** Runs a command at a time on the context's clock, or now if that has passed. */
  run(engine: Engine, seconds: number, ...timed: LiveCommand): void {
    const frame = engine.frames(seconds) - engine.origin;
    if (frame < engine.now) return runCommand(engine, timed);
    if (timed[0] !== "post")
      return void engine.scheduler.add(frame, () => runCommand(engine, timed));

    const [, event, id, emitter] = timed;
    const posts = timedPostsOf(engine);
    const task = engine.scheduler.add(frame, () => {
      posts.delete(id);
      runCommand(engine, timed);
    });
    posts.set(id, { task, emitter, event });
  },

  cancel: cancelPosts,
};

export function command(engine: Engine, name: keyof typeof OPERATIONS, ...values: never[]): void {
  (OPERATIONS[name] as (engine: Engine, ...values: never[]) => void)(engine, ...values);
}
