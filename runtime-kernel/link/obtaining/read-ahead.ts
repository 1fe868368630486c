import type { Media } from "../records.ts";
import type { Streamed } from "../streamed.ts";
import type { MediaAccess, Obtain } from "./obtain.ts";

/** Encoded files are small, so they are fetched further ahead than samples can be held. */
const FILES_AHEAD = 4;
/** Over all streams. Beyond this, the oldest belong to voices that have stopped. */
const MOST_FILES = 128;

const fetchedAhead = /* @__PURE__ */ new WeakMap<MediaAccess, Map<Media, Promise<ArrayBuffer>>>();

/** The chunks that follow one, through the loop if the media has been given one. */
function chunksAfter({ chunks, loop }: Streamed, index: number): Media[] {
  const following = chunks.slice(index + 1, index + 1 + FILES_AHEAD);
  let end = 0;
  const looped = loop ? chunks.filter(({ frames }) => (end += frames) > loop[0]) : [];
  return [...following, ...looped].slice(0, FILES_AHEAD);
}

/** How a chunk is obtained: from what was fetched ahead, while fetching what comes next. */
export function readAhead(stream: () => Streamed, index: number): Obtain {
  return (access, held) => {
    const chunk = stream().chunks[index];
    if (!fetchedAhead.has(access)) fetchedAhead.set(access, new Map());
    const downloads = fetchedAhead.get(access)!;
    const decoding = access.decode(chunk, downloads.get(chunk));
    downloads.delete(chunk);
    // The first chunk is also asked for by `load`, when nothing is playing yet.
    if (!index || !access.download) return decoding;

    for (const next of chunksAfter(stream(), index)) {
      if (downloads.has(next) || held.has(next) || next === chunk) continue;
      const download = access.download(next);
      // It is tried again, and reported, when the engine asks for it.
      download.catch(() => downloads.delete(next));
      downloads.set(next, download);
      if (downloads.size > MOST_FILES) downloads.delete(downloads.keys().next().value!);
    }
    return decoding;
  };
}
