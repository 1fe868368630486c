import { check, FUNCTION } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { WEB_AUDIO } from "../handle-rules.ts";
import { untilDisposed } from "./until-disposed.ts";

/** "suspended" is locked or paused; "interrupted" is by the system, as in a phone call. */
export type AudioState = "suspended" | "running" | "interrupted" | "closed";

/** Calls back now and with each change, last with "closed". Returns a function that stops it. */
export function watchState(audio: WebAudio, listener: (state: AudioState) => void): () => void {
  check("watchState", "audio", audio, WEB_AUDIO);
  check("watchState", "listener", listener, FUNCTION);
  const { context, session } = audio;
  const { signal, stop } = untilDisposed(audio);
  const tell = (): void => listener(session.disposed ? "closed" : context.state);
  context.addEventListener("statechange", tell, { signal });
  signal.addEventListener("abort", () => session.disposed && tell());
  tell();
  return stop;
}
