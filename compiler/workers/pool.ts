import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { THREAD_ROLE, type Job } from "./thread.ts";

/** What the jobs under way may come to, unless it is one job: 23 minutes of stereo at 48 kHz. */
const MAX_SAMPLES_AT_ONCE = 2 ** 27;
/** Then a thread gives its memory back. */
const IDLE_MILLISECONDS = 1000;

/** A thread for each core, started as jobs need them. None keeps the process alive while it is idle. */
export class Pool {
  readonly #file: URL;
  readonly #size: number;
  readonly #idle: { worker: Worker; timer: NodeJS.Timeout }[] = [];
  readonly #waiting: { samples: number; start: () => void }[] = [];
  #jobs = 0;
  #samples = 0;

  constructor(file: URL, size: number = availableParallelism()) {
    this.#file = file;
    this.#size = size;
  }

  /** Rejects, with no cause worth showing, if the job or its thread fails. */
  async run(job: Job): Promise<unknown> {
    const samples = job.shape.frames * job.shape.channels;
    await new Promise<void>((start) => {
      this.#waiting.push({ samples, start });
      this.#admit();
    });
    try {
      const worker = this.#take();
      const result = await ask(worker, job);
      this.#rest(worker);
      return result;
    } finally {
      this.#jobs--;
      this.#samples -= samples;
      this.#admit();
    }
  }

  /** Ends the idle threads now. */
  async release(): Promise<void> {
    const resting = this.#idle.splice(0);
    for (const { timer } of resting) clearTimeout(timer);
    await Promise.all(resting.map(({ worker }) => worker.terminate()));
  }

  #admit(): void {
    while (this.#waiting.length > 0 && this.#jobs < this.#size) {
      const [{ samples, start }] = this.#waiting;
      if (this.#jobs > 0 && this.#samples + samples > MAX_SAMPLES_AT_ONCE) return;
      this.#waiting.shift();
      this.#jobs++;
      this.#samples += samples;
      start();
    }
  }

  #take(): Worker {
    const resting = this.#idle.pop();
    // Some of Node's flags, such as --input-type, stop a thread from starting.
    if (!resting)
      return new Worker(this.#file, { workerData: THREAD_ROLE, execArgv: [] }).on(
        "error",
        () => {},
      );
    clearTimeout(resting.timer);
    return resting.worker;
  }

  #rest(worker: Worker): void {
    const retire = (): void => {
      this.#idle.splice(this.#idle.indexOf(resting), 1);
      void worker.terminate();
    };
    const resting = { worker, timer: setTimeout(retire, IDLE_MILLISECONDS).unref() };
    this.#idle.push(resting);
    worker.unref();
  }
}

/** A view is sent with all of the buffer that it lies in, which may be a whole bank. */
function withOwnBytes(job: Job): Job {
  const { origin } = job;
  if (origin.kind === "project" || !(origin.content instanceof Uint8Array)) return job;
  return { ...job, origin: { ...origin, content: new Uint8Array(origin.content) } };
}

function ask(worker: Worker, job: Job): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.postMessage(withOwnBytes(job));
    worker.once("exit", reject).once("message", (result) => {
      worker.off("exit", reject);
      resolve(result);
    });
    worker.ref();
  });
}
