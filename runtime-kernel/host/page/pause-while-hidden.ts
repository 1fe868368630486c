import { check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { WEB_AUDIO } from "../handle-rules.ts";
import { holdsOf } from "./holds.ts";
import { addSuspension, removeSuspension } from "./suspend.ts";
import { untilDisposed } from "./until-disposed.ts";

/** Suspends the context while the page is hidden. Returns a function that stops doing so. */
export function pauseWhileHidden(audio: WebAudio): () => void {
  check("pauseWhileHidden", "audio", audio, WEB_AUDIO);
  const { signal, stop } = untilDisposed(audio);
  const reason = {};
  let paused = false;
  let wasRunning = false;
  const follow = (): void => {
    if (paused === (document.hidden && !signal.aborted)) return;
    paused = !paused;
    if (paused) wasRunning = audio.context.state === "running";
    // With `autoResume: false`, it starts only what it stopped.
    const resumes = wasRunning || !holdsOf(audio.context).manual.size;
    const change = paused ? addSuspension(audio, reason) : removeSuspension(audio, reason, resumes);
    // An interrupted context refuses, and is resumed when the interruption ends.
    change.catch(() => {});
  };
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
  return stop;
}
