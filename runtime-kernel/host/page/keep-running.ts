import type { Session } from "../session.ts";
import { holdsOf, mayResume } from "./holds.ts";

const CHANCES = [
  "click",
  "keydown",
  "keyup",
  "pointerdown",
  "pointerup",
  "touchend",
  "visibilitychange",
];

/** If the game has closed the context, the engine is disposed of. */
export function resume(session: Session): void {
  const context = session.context as AudioContext;
  session.stalePosts?.dropStale();
  if (context.state === "closed") void session.dispose();
  else if (context.state !== "running" && mayResume(context)) context.resume().catch(() => {});
}

/**
 * Resumes a real-time context whenever the page says that this might be allowed, for as long as the
 * engine lives, since a phone call can stop it again. `watch-context.ts` does the rest.
 */
export function keepRunning(session: Session, autoResume = true): void {
  const context = session.context!;
  const holds = holdsOf(context);
  const signal = session.media.lifetime;
  const earlyPosts: Session["earlyPosts"] = (session.earlyPosts = []);

  function takeChance({ type }: Event): void {
    holds.askedAt = performance.now();
    // A gesture begins by going down, so what waits by then was not posted in it. The engine has
    // until the gesture comes up to hear of that.
    if (!(type.endsWith("down") && session.stalePosts?.dropStale(true))) resume(session);
  }

  holds.askedAt = performance.now();
  session.posted = (...post): void => void (context.state === "running" || earlyPosts.push(post));
  for (const type of CHANCES) {
    globalThis.document?.addEventListener(type, takeChance, { capture: true, signal });
  }
  context.addEventListener("statechange", () => resume(session), { signal });
  if (!autoResume) holds.manual.add(session);
  session.cleanUps.push(() => holds.manual.delete(session));
}
