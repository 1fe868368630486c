import type { AudioOptions, WebAudio } from "../create-audio.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";

interface Suspension {
  /** Each thing that wants silence: the game, or a hidden page. */
  readonly reasons: Set<string>;
  readonly autoResume?: boolean;
}

function createSuspension({ options }: Session): Suspension {
  return { reasons: new Set(), autoResume: (options as AudioOptions).autoResume };
}

/** The context stays suspended while there is any reason for it. */
export async function setSuspended(audio: WebAudio, reason: string, on: boolean): Promise<void> {
  const { session } = audio;
  const context = audio.context as AudioContext;
  const { reasons, autoResume } = perSession(session, createSuspension);
  if (session.disposed) return;
  if (on) reasons.add(reason);
  else reasons.delete(reason);
  (session.options as AudioOptions).autoResume = reasons.size ? false : autoResume;
  await (reasons.size ? context.suspend() : context.resume());
}

/** Stops the context's clock until `resumeAudio`. No gesture undoes it. */
export function suspendAudio(audio: WebAudio): Promise<void> {
  return setSuspended(audio, "game", true);
}

/** Resolves once the context runs, which may take a gesture. */
export function resumeAudio(audio: WebAudio): Promise<void> {
  return setSuspended(audio, "game", false);
}
