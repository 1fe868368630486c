import type { Session } from "./session.ts";

/** Resumes the context on each gesture. The listeners stay, as a phone call can suspend it again. */
export function unlockOnGesture(session: Session, context: BaseAudioContext): void {
  if ("startRendering" in context) return;
  const resume = (): void => {
    if (context.state !== "running") (context as AudioContext).resume().catch(() => {});
  };
  for (const type of ["click", "keydown", "pointerup", "touchend"]) {
    globalThis.document?.addEventListener(type, resume, true);
    session.cleanUps.push(() => globalThis.document?.removeEventListener(type, resume, true));
  }
}
