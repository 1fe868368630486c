import type { Session } from "../session.ts";
import { holdsOf } from "./holds.ts";
import { STARTING_MS, StalePosts } from "./stale-posts.ts";

/** How often the context is looked at. No event tells of a click outside our frame. */
const CHECK_MS = 500;
/** A browser keeps each `resume()` that it refuses, so a stream of posts asks no more often. */
const ASKING_MS = 100;
/** One check is not enough: after a long task, a browser may not have updated the clock yet. */
const FROZEN_CHECKS = 2;

const CHANCES = [
  "click",
  "keydown",
  "keyup",
  "pointerdown",
  "pointerup",
  "touchend",
  "visibilitychange",
];

/**
 * Resumes a real-time context whenever that might be allowed, for as long as the engine lives,
 * since a phone call can stop it again. If the game closes the context, the engine is disposed of.
 */
export function keepRunning(session: Session, context: AudioContext, autoResume = true): void {
  const holds = holdsOf(context);
  const posts = new StalePosts(session, context);
  const listening = new AbortController();
  const mayResume = (): boolean => !holds.suspensions.size && !holds.manual.size;
  let resumedAt = -Infinity;
  let restartedAt = (holds.askedAt = performance.now());
  let lastTime = -1;
  let stillChecks = 0;
  let timer: ReturnType<typeof setTimeout>;

  function resume(): void {
    posts.dropStale();
    if (context.state === "closed") void session.dispose();
    else if (context.state !== "running" && mayResume()) {
      resumedAt = performance.now();
      context.resume().catch(() => {});
    }
  }

  /** iOS can come back from an interruption "running", with a clock that only this starts again. */
  function restartIfFrozen(): void {
    const isStill = context.state === "running" && context.currentTime === lastTime;
    lastTime = context.currentTime;
    stillChecks = isStill ? stillChecks + 1 : 0;
    posts.frozen = stillChecks >= FROZEN_CHECKS;
    if (!posts.frozen || !mayResume() || globalThis.document?.hidden) return;
    if (performance.now() < restartedAt + STARTING_MS) return;
    restartedAt = performance.now();
    context.suspend().then(resume, () => {});
  }

  function check(): void {
    timer = setTimeout(check, CHECK_MS);
    restartIfFrozen();
    resume();
  }

  function takeChance({ type }: Event): void {
    holds.askedAt = performance.now();
    // A gesture begins by going down, so what waits by then was not posted in it. The engine has
    // until the gesture comes up to hear of that.
    if (!(type.endsWith("down") && posts.dropStale(true))) resume();
  }

  session.posted = (event, id, time, endless): void => {
    posts.frozen &&= context.currentTime === lastTime;
    if (!endless) posts.add(event, id, time);
    // After the turn, so that all of its calls count, and outside any `at`.
    if (posts.standsStill && performance.now() > resumedAt + ASKING_MS) {
      resumedAt = performance.now();
      queueMicrotask(() => session.disposed || resume());
    }
  };
  const { signal } = listening;
  for (const type of CHANCES) {
    globalThis.document?.addEventListener(type, takeChance, { capture: true, signal });
  }
  context.addEventListener("statechange", resume, { signal });
  timer = setTimeout(check, CHECK_MS);
  if (!autoResume) holds.manual.add(session);
  session.cleanUps.push(() => {
    listening.abort();
    clearTimeout(timer);
    holds.manual.delete(session);
  });
}
