import { joinBytes, tagAt, viewOf } from "./bytes.ts";

export const OGG_PAGE_HEADER_BYTES = 27;
export const OGG_LAST_PAGE = 4;

/** The packets of a file with one Ogg stream, and the position that the stream ends on. */
export function readOggPackets(bytes: Uint8Array): { packets: Uint8Array[]; granule: number } {
  const view = viewOf(bytes);
  const packets: Uint8Array[] = [];
  let segments: Uint8Array[] = [];
  let page = 0;
  while (tagAt(bytes, page) === "OggS" && page + OGG_PAGE_HEADER_BYTES <= bytes.length) {
    const table = page + OGG_PAGE_HEADER_BYTES;
    let at = table + bytes[table - 1];
    for (const size of bytes.subarray(table, at)) {
      segments.push(bytes.subarray(at, at + size));
      at += size;
      if (size < 255) {
        packets.push(joinBytes(segments));
        segments = [];
      }
    }
    if (bytes[page + 5] & OGG_LAST_PAGE && at <= bytes.length) {
      return { packets, granule: Number(view.getBigUint64(page + 6, true)) };
    }
    page = at;
  }
  throw new Error("the Ogg stream is cut short");
}
