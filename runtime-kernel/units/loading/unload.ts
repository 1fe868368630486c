import type { Engine, MediaRecord } from "../../engine/index.ts";

/** Lets go of media. A voice that is playing it has the samples until it ends. */
export function command({ media: store }: Engine, unloaded: MediaRecord[]): void {
  // A stream gives its chunk back once it has passed it.
  for (const media of unloaded) if (!store.pinned.has(media)) store.decoded.delete(media);
}
