import { check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { WEB_AUDIO } from "../handle-rules.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";
import { holdsOf } from "./holds.ts";
import { untilDisposed } from "./until-disposed.ts";

/** What stands for an engine's `suspendAudio` among its context's suspensions. */
function createReason(session: Session): object {
  const reason = {};
  session.cleanUps.push(() => holdsOf(session.context!).suspensions.delete(reason));
  return reason;
}

/** A browser can leave these promises pending, so disposal settles them too. */
function unlessDisposed(audio: WebAudio, change: Promise<void>): Promise<void> {
  const { signal, stop } = untilDisposed(audio);
  return new Promise<void>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve());
    change.then(resolve, (error) => (audio.context.state === "closed" ? resolve() : reject(error)));
  }).finally(stop);
}

/** The context stays suspended while any engine on it has a reason. */
export async function addSuspension(audio: WebAudio, reason: object): Promise<void> {
  if (audio.session.disposed) return;
  holdsOf(audio.context).suspensions.add(reason);
  await unlessDisposed(audio, (audio.context as AudioContext).suspend());
}

export async function removeSuspension(
  audio: WebAudio,
  reason: object,
  resumes: boolean,
): Promise<void> {
  const holds = holdsOf(audio.context);
  holds.suspensions.delete(reason);
  if (audio.session.disposed || holds.suspensions.size || !resumes) return;
  holds.askedAt = performance.now();
  await unlessDisposed(audio, (audio.context as AudioContext).resume());
}

/** Stops the context's clock until `resumeAudio`. No gesture, and no other engine, undoes it. */
export async function suspendAudio(audio: WebAudio): Promise<void> {
  check("suspendAudio", "audio", audio, WEB_AUDIO);
  await addSuspension(audio, perSession(audio.session, createReason));
}

/** Resolves once the context runs, which may take a gesture, or at once if more holds it. */
export async function resumeAudio(audio: WebAudio): Promise<void> {
  check("resumeAudio", "audio", audio, WEB_AUDIO);
  await removeSuspension(audio, perSession(audio.session, createReason), true);
}
