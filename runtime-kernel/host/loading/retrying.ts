/** The first retry is at once, since it is the one that goes past a cached error. */
const RETRY_DELAYS_MS = [0, 250, 1000];

/** Settles as `work` does, or rejects as soon as the signal is aborted. */
export function abortable<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Resolves after a time, or as soon as the signal is aborted. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waiting = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  await abortable(waiting, signal).catch(() => clearTimeout(timer));
}

/** Makes a few attempts at what comes over a network. Each is told how many have failed. */
export async function retrying<Result>(
  attempt: (failures: number) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (failures === RETRY_DELAYS_MS.length) throw error;
      await pause(RETRY_DELAYS_MS[failures], signal);
      if (signal.aborted) throw error;
    }
  }
}
