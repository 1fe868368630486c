import { parentPort, workerData } from "node:worker_threads";
import type { ConversionOptions, MediaShape, Recording } from "../model/media.ts";
import type { FileOrigin } from "../read/media/origin.ts";
import type { ProjectOrigin } from "../read/project/media/converted.ts";

/** A conversion or, without options, a measurement of loudness. */
export interface Job {
  origin: FileOrigin | ProjectOrigin;
  shape: MediaShape;
  fingerprint: string;
  options?: ConversionOptions;
}

/** This module, which a thread can run only as the build left it: not as source, nor in a bundle. */
export const THREAD_FILE: URL | undefined = import.meta.url.endsWith("/workers/thread.js")
  ? new URL(import.meta.url)
  : undefined;

/** Tells our threads from one in which a build tool runs the compiler. */
export const THREAD_ROLE = "bankroll media";

async function reopen({ origin, shape, fingerprint }: Job): Promise<Recording> {
  if (origin.kind === "project") {
    return (await import("../read/project/media/converted.ts")).reopenConverted(origin);
  }
  return (await import("../read/media/origin.ts")).reopenFile(origin, shape, fingerprint);
}

if (workerData === THREAD_ROLE) {
  // A failure ends the thread, and the compiler does that job itself to learn the cause.
  parentPort!.on("message", async (job: Job) => {
    try {
      const audio = await reopen(job);
      parentPort!.postMessage(await (job.options ? audio.convert(job.options) : audio.loudness()));
    } catch {
      process.exit(1);
    }
  });
}
