import type { Bank, Event, Media } from "../../link/records.ts";
import { check, checkList, checkOptions, FUNCTION, isObject, type Rule } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { LOADABLE } from "../record-rules.ts";
import { mark } from "./keeping.ts";
import { link, neededBy } from "./reach.ts";

/** As many as a browser has connections to one host, so that an abort has files left to spare. */
const CONCURRENT_FILES = 6;

export interface LoadOptions {
  /** Called with the share done, from 0 to 1, each file counting by its length. */
  onProgress?: (fraction: number) => void;
  /** Rejects the load with the signal's reason, and starts no more requests. */
  signal?: AbortSignal;
}

const SIGNAL: Rule = {
  expects: "an AbortSignal",
  isType: (value) => isObject(value) && "throwIfAborted" in value,
};

/** The media of one pack is asked for together, so that it takes one request. */
function byFile(needed: Media[]): Media[][] {
  const groups = new Map<string, Media[]>();
  for (const media of needed) {
    const [file] = media.file.split("#");
    if (!groups.has(file)) groups.set(file, []);
    groups.get(file)!.push(media);
  }
  return [...groups.values()];
}

/** `audio.load`, with progress and a way to give up. */
export async function loadWith(
  audio: Audio,
  items: readonly (Event | Bank)[],
  options: LoadOptions = {},
): Promise<void> {
  check("loadWith", "audio", audio, AUDIO);
  checkList("loadWith", "items", items, LOADABLE);
  checkOptions("loadWith", options, { onProgress: FUNCTION, signal: SIGNAL });
  const { session } = audio;
  const { onProgress, signal } = options;
  signal?.throwIfAborted();
  if (!session.loading && !session.disposed) await session.complete!();
  if (session.disposed) return;
  link(session, items);
  const needed = neededBy(session, items);
  const queue = byFile(needed);
  const total = needed.reduce((sum, { channels, frames }) => sum + channels * frames, 0);
  let done = 0;
  let over = false;
  const marked: Media[] = [];

  const bring = async (media: Media): Promise<void> => {
    // Or the budget would evict the first files of a large load before the last had come.
    if (!session.media.kept.has(media)) marked.push(media);
    mark(session, media, true);
    await session.media.load(media);
    done += media.channels * media.frames;
    if (!over && done < total) onProgress?.(done / total);
  };
  const work = async (): Promise<void> => {
    while (queue.length && !over && !session.disposed) await Promise.all(queue.shift()!.map(bring));
  };
  const listening = new AbortController();
  try {
    onProgress?.(0);
    await new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      Promise.all(Array.from({ length: CONCURRENT_FILES }, work)).then(resolve, reject);
    });
  } catch (error) {
    const wanted = new Set(neededBy(session, [...session.media.loaded]));
    for (const media of marked) mark(session, media, wanted.has(media));
    throw error;
  } finally {
    over = true;
    listening.abort();
  }
  await audio.load(...items);
  onProgress?.(1);
}
