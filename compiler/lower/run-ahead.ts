/**
 * Runs up to `count` tasks at once, and takes their results in order. So neither what is made of
 * them, nor which error is thrown, depends on which ends first.
 */
export async function runAhead<Result>(
  tasks: (() => Promise<Result>)[],
  count: number,
  take: (result: Result, index: number) => void,
): Promise<void> {
  const running: Promise<Result>[] = [];
  for (let index = 0; index < tasks.length; index++) {
    while (running.length < count && index + running.length < tasks.length) {
      const started = tasks[index + running.length]();
      // A failure is thrown in its turn, and never if an earlier one comes first.
      started.catch(() => {});
      running.push(started);
    }
    take(await running.shift()!, index);
  }
}
