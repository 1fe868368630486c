import type { Session } from "../session.ts";
import { mayResume } from "./holds.ts";
import { resume } from "./keep-running.ts";
import { STARTING_MS, StalePosts } from "./stale-posts.ts";

/** How often the context is looked at. No event tells of a click outside our frame. */
const CHECK_MS = 500;
/** A browser keeps each `resume()` that it refuses, so a stream of posts asks no more often. */
const ASKING_MS = 100;
/** One check is not enough: after a long task, a browser may not have updated the clock yet. */
const FROZEN_CHECKS = 2;

/** Also resumes a context on a timer and on each post, and drops the posts that it has kept waiting. */
export function watchContext(session: Session): void {
  const context = session.context as AudioContext;
  const posts = (session.stalePosts = new StalePosts(session, context));
  let askedAt = -Infinity;
  let restartedAt = performance.now();
  let lastTime = -1;
  let stillChecks = 0;

  /** iOS can come back from an interruption "running", with a clock that only this starts again. */
  function restartIfFrozen(): void {
    const isStill = context.state === "running" && context.currentTime === lastTime;
    lastTime = context.currentTime;
    stillChecks = isStill ? stillChecks + 1 : 0;
    posts.frozen = stillChecks >= FROZEN_CHECKS;
    if (!posts.frozen || !mayResume(context) || globalThis.document?.hidden) return;
    if (performance.now() < restartedAt + STARTING_MS) return;
    restartedAt = performance.now();
    context.suspend().then(
      () => resume(session),
      () => {},
    );
  }

  function check(): void {
    timer = setTimeout(check, CHECK_MS);
    restartIfFrozen();
    resume(session);
  }

  let timer = setTimeout(check, CHECK_MS);
  session.cleanUps.push(() => clearTimeout(timer));

  session.posted = (event, id, time, endless): void => {
    posts.frozen &&= context.currentTime === lastTime;
    if (!endless) posts.add(event, id, time);
    // After the turn, so that all of its calls count, and outside any `at`.
    if (posts.standsStill && performance.now() > askedAt + ASKING_MS) {
      askedAt = performance.now();
      queueMicrotask(() => session.disposed || resume(session));
    }
  };
  for (const post of session.earlyPosts!.splice(0)) session.posted(...post);
}
