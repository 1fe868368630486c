import type { Media } from "../../link/records.ts";
import type { Streamed } from "../../link/streamed.ts";
import type { Session } from "../session.ts";
import { perSession } from "./per-session.ts";

/** Encoded files are small, so they are fetched further ahead than samples can be held. */
const FILES_AHEAD = 4;
/** Over all streams. Beyond this, the oldest belong to voices that have stopped. */
const MOST_FILES = 128;

const createDownloads = (): Map<Media, Promise<ArrayBuffer>> => new Map();

/** The chunks that follow one, through the loop if the media has been given one. */
function chunksAfter({ chunks, loop }: Streamed, index: number): Media[] {
  const following = chunks.slice(index + 1, index + 1 + FILES_AHEAD);
  let end = 0;
  const looped = loop ? chunks.filter(({ frames }) => (end += frames) > loop[0]) : [];
  return [...following, ...looped].slice(0, FILES_AHEAD);
}

/** How a chunk is obtained: from what was fetched ahead, while fetching what comes next. */
export function readAhead(
  stream: () => Streamed,
  index: number,
): (session: Session) => Promise<Float32Array[]> {
  return (session) => {
    const { transport } = session;
    const chunk = stream().chunks[index];
    const downloads = perSession(session, createDownloads);
    const decoding = transport.decode(chunk, downloads.get(chunk));
    downloads.delete(chunk);
    // The first chunk is also asked for by `load`, when nothing is playing yet.
    if (!index || !transport.download) return decoding;

    for (const next of chunksAfter(stream(), index)) {
      if (downloads.has(next) || session.media.held.has(next) || next === chunk) continue;
      const download = transport.download(next);
      // It is tried again, and reported, when the engine asks for it.
      download.catch(() => downloads.delete(next));
      downloads.set(next, download);
      if (downloads.size > MOST_FILES) downloads.delete(downloads.keys().next().value!);
    }
    return decoding;
  };
}
