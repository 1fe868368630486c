import type { Audio } from "../handles.ts";

/** Its signal is aborted when the engine is disposed of, or sooner by `stop`. */
export function untilDisposed(audio: Audio): { signal: AbortSignal; stop: () => void } {
  const { session } = audio;
  const controller = new AbortController();
  const stop = (): void => {
    const index = session.cleanUps.indexOf(stop);
    if (index >= 0) session.cleanUps.splice(index, 1);
    controller.abort();
  };
  if (session.disposed) stop();
  else session.cleanUps.push(stop);
  return { signal: controller.signal, stop };
}
