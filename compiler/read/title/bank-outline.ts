import { tagAt, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import type { Content } from "../../cache/content.ts";
import { readPart } from "../input/file.ts";

const CHUNK_HEADER_BYTES = 8;
/** Wwise writes the media's data third, after the bank's header and the media's index. */
const CHUNKS_SEARCHED = 3;

/** A bank's bytes with zeros for its media. Those are never touched, and so take no memory. */
export function readOutline(content: Content, shown: string): Uint8Array {
  if (content instanceof Uint8Array) return content;
  for (let index = 0, at = 0; index < CHUNKS_SEARCHED; index++) {
    const start = at + CHUNK_HEADER_BYTES;
    if (start > content.length) break;
    const header = readPart(content, shown, at, start);
    at = start + viewOf(header).getUint32(4, true);
    if (tagAt(header, 0) !== "DATA" || at > content.length) continue;
    const outline = new Uint8Array(content.length);
    outline.set(readPart(content, shown, 0, start));
    outline.set(readPart(content, shown, at), at);
    return outline;
  }
  return readPart(content, shown);
}
