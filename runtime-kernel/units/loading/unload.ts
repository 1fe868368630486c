import type { Engine, MediaRecord } from "../../engine/index.ts";
import { createStreamChunks } from "../sources/stream-chunks.ts";

/** Lets go of media. A voice that is playing it has the samples until it ends. */
export function command(engine: Engine, unloaded: MediaRecord[]): void {
  const { demands } = engine.use(createStreamChunks);
  for (const media of unloaded) {
    Object.assign(media, { kept: false });
    // A stream gives its chunk back once it has passed it.
    if (!demands.has(media)) engine.media.decoded.delete(media);
  }
}
