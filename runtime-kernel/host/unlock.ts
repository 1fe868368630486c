import missed from "#unit/loading/missed";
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
  const { document, navigator } = globalThis;
  const held: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const dropHeld = (): void => {
    clearTimeout(timer);
    const ids = held.splice(0);
    if (ids.length && context.state !== "running") session.send([missed, ids]);
  };
  const resume = (): void => {
    if (context.state === "running") dropHeld();
    else if ((session.options as AudioOptions).autoResume !== false && !document?.hidden) {
      (context as AudioContext).resume().catch(() => {});
    }
  };

  // It must be there already, to reach the engine before the first samples do.
  session.linker.need(missed);
  session.cleanUps.push(dropHeld);
  session.posted = (event, id): void => {
    if (context.state === "running" || event.endless || held.push(id) > 1) return;
    const mayStart = !context.currentTime || navigator?.userActivation?.isActive !== false;
    timer = setTimeout(dropHeld, mayStart ? STARTING_MS : 0);
  };

  const listening = { capture: true, signal };
  // A gesture begins with one of these, so what is held by then was not posted in it.
  for (const type of ["pointerdown", "keydown"])
    document?.addEventListener(type, dropHeld, listening);
  for (const type of ["click", "keydown", "pointerup", "touchend", "visibilitychange"]) {
    document?.addEventListener(type, resume, listening);
  }
  context.addEventListener("statechange", resume, listening);
}
