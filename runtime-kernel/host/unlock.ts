import missed from "#unit/drop-one-shots";
import type { AudioOptions } from "./create-audio.ts";
import type { Session } from "./session.ts";

/** How long a context that is allowed to start may take to open its device. */
const STARTING_MS = 3000;

/**
 * Resumes the context whenever it might be allowed to, for good, as a phone call can suspend it
 * again. One-shots posted while it stands still lose their sound, unless it is about to start.
 */
export function keepUnlocked(
  session: Session,
  context: BaseAudioContext,
  signal: AbortSignal,
): void {
  if ("startRendering" in context) return;
  const held: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** When it last had a chance to start. */
  let askedAt = Date.now();

  const dropHeld = (): void => {
    clearTimeout(timer);
    const ids = held.splice(0);
    if (ids.length && context.state !== "running") session.send([missed, ids]);
  };
  const resume = ({ type }: Event): void => {
    askedAt = Date.now();
    // A gesture begins by going down, so what is held by then was not posted in it. The engine has
    // until the gesture comes up to hear of that.
    if (context.state === "running" || (type.endsWith("down") && held.length)) dropHeld();
    else if ((session.options as AudioOptions).autoResume !== false) {
      (context as AudioContext).resume().catch(() => {});
    }
  };

  // Loaded later, it could reach the engine after the first samples have left it.
  session.linker.need(missed);
  session.cleanUps.push(dropHeld);
  session.posted = (_, id): void => {
    if (context.state !== "running" && held.push(id) < 2) {
      timer = setTimeout(dropHeld, Math.max(askedAt + STARTING_MS - Date.now(), 0));
    }
  };
  for (const type of [
    "click",
    "keydown",
    "keyup",
    "pointerdown",
    "pointerup",
    "touchend",
    "visibilitychange",
  ]) {
    globalThis.document?.addEventListener(type, resume, { capture: true, signal });
  }
  context.addEventListener("statechange", resume, { capture: true, signal });
}
