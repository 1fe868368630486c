import { tagAt } from "../../../runtime-kernel/codecs/bytes.ts";
import { OGG_PAGE_HEADER_BYTES } from "../../../runtime-kernel/codecs/ogg-packets.ts";

function endOfPage(bytes: Uint8Array, page: number): number {
  const table = page + OGG_PAGE_HEADER_BYTES;
  const sizes = bytes.subarray(table, table + bytes[table - 1]);
  return sizes.reduce((end, size) => end + size, table + sizes.length);
}

/**
 * Cuts off the two pages of headers that open our Vorbis files: 4 kB, which most of a title's have
 * in common. Those of other codecs are smaller than a request for them would be.
 */
export function splitHeader(bytes: Uint8Array): { header?: Uint8Array; body: Uint8Array } {
  const isVorbis =
    tagAt(bytes, 0) === "OggS" && tagAt(bytes, OGG_PAGE_HEADER_BYTES + 1, 7) === "\x01vorbis";
  if (!isVorbis) return { body: bytes };
  const end = endOfPage(bytes, endOfPage(bytes, 0));
  return { header: bytes.subarray(0, end), body: bytes.subarray(end) };
}
