import { availableParallelism } from "node:os";
import type { ConversionOptions, Recording } from "../model/media.ts";
import type { Title } from "../model/title.ts";
import { Pool } from "./pool.ts";
import { THREAD_FILE, type Job } from "./thread.ts";

/** Less work than this is done before a thread would have started: 10 s of stereo at 48 kHz. */
const SAMPLES_WORTH_A_THREAD = 1e6;
/** Mending its seams makes the shortest sound cost about as much as this many. */
const LEAST_JOB_SAMPLES = 5e4;

/** Enough jobs that no thread waits behind a long one, and few enough to hold their results. */
export const JOBS_AT_ONCE: number = 4 * availableParallelism();

const pool = THREAD_FILE && availableParallelism() > 1 ? new Pool(THREAD_FILE) : undefined;

/** For when the media is done, so that the threads' memory is not added to that of emitting. */
export async function releaseThreads(): Promise<void> {
  await pool?.release();
}

/** Repacking takes less time than handing the bytes over. */
function isOnlyRepacked({ shape }: Recording, options?: ConversionOptions): boolean {
  return !!options && !options.flac && shape.channels <= 2 && /^(vorbis|opus)$/.test(shape.codec);
}

/** Makes a title's media convert and measure itself on all cores. */
export function shareAmongCores(title: Title): void {
  let samples = 0;
  let lastHere: Promise<unknown> = Promise.resolve();
  /** One after another, so that only one recording at a time is decoded on this thread. */
  function here<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = lastHere.then(work);
    lastHere = result.then(
      () => {},
      () => {},
    );
    return result;
  }
  function run<Result>(
    audio: Recording,
    work: () => Promise<Result>,
    options?: ConversionOptions,
  ): Promise<Result> {
    const { origin, shape } = audio;
    if (!pool || !origin || isOnlyRepacked(audio, options)) return here(work);
    samples += Math.max(shape.frames * shape.channels, LEAST_JOB_SAMPLES);
    if (samples < SAMPLES_WORTH_A_THREAD) return here(work);
    const job = { origin, shape, fingerprint: audio.fingerprint(), options } as Job;
    return (pool.run(job) as Promise<Result>).catch(() => here(work));
  }

  for (const media of [...title.media.values()].flat()) {
    const { audio } = media;
    media.audio = {
      ...audio,
      decode: () => here(() => audio.decode()),
      convert: (options) => run(audio, () => audio.convert(options), options),
      loudness: () => run(audio, () => audio.loudness()),
    };
  }
}
