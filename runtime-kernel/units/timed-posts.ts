import type { Engine, Task } from "../engine/index.ts";
import type { Cancellation } from "../link/protocol.ts";

interface TimedPost {
  readonly task: Task;
  readonly emitter: number;
  readonly event: { readonly id: number; readonly endless?: boolean };
}

const createPosts = (): Map<number, TimedPost> => new Map();

/** The posts whose time has not come, by the number of their playing event. */
export function timedPostsOf(engine: Engine): Map<number, TimedPost> {
  return engine.use(createPosts);
}

export function cancelPosts(
  engine: Engine,
  { playing, emitter, event, onlyEndless, reason }: Cancellation,
): void {
  const posts = timedPostsOf(engine);
  for (const id of playing === undefined ? posts.keys() : [playing]) {
    const post = posts.get(id);
    if (!post || (onlyEndless && !post.event.endless)) continue;
    if (emitter !== undefined && post.emitter !== emitter) continue;
    if (event !== undefined && post.event.id !== event) continue;
    post.task.group.delete(post.task);
    posts.delete(id);
    engine.notify(["ended", id, reason ?? "stopped"]);
  }
}
