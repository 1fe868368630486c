import type { WebAudio } from "../create-audio.ts";
import { setSuspended } from "./suspend.ts";
import { untilDisposed } from "./until-disposed.ts";

/** Suspends the context while the page is hidden. Returns a function that stops doing so. */
export function pauseWhileHidden(audio: WebAudio): () => void {
  const { signal, stop } = untilDisposed(audio);
  let paused = false;
  const follow = (): void => {
    if (paused === (document.hidden && !signal.aborted)) return;
    paused = !paused;
    // An interrupted context refuses, and is then resumed by the next gesture.
    setSuspended(audio, "hidden", paused).catch(() => {});
  };
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
  return stop;
}
