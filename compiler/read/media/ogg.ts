import { crcStep, joinBytes } from "../../../runtime-kernel/codecs/bytes.ts";
import {
  OGG_LAST_PAGE,
  OGG_PAGE_HEADER_BYTES,
} from "../../../runtime-kernel/codecs/ogg-packets.ts";

/** An audio packet, and how many frames have been decoded once it has. */
export interface TimedPacket {
  bytes: Uint8Array;
  end: number;
}

const FIRST_PAGE = 2;
const MAX_SEGMENTS = 255;
/** Any number does; a fixed one keeps the output the same from run to run. */
const STREAM_SERIAL = 1;
const addToChecksum = crcStep(0x04c11db7, 32);

/**
 * One Ogg stream of `packets`, whose positions count from `origin` and stop at `end`.
 * The first header has a page to itself, as both Vorbis and Opus require.
 */
export function writeOgg(
  [firstHeader, ...otherHeaders]: Uint8Array[],
  packets: TimedPacket[],
  { origin, end }: { origin: number; end: number },
): Uint8Array {
  const pages = [page([firstHeader], 0, 0, FIRST_PAGE), page(otherHeaders, 1, 0, 0)];
  let pending: Uint8Array[] = [];
  let segments = 0;
  packets.forEach((packet, index) => {
    pending.push(packet.bytes);
    segments += segmentCount(packet.bytes);
    const next = packets.at(index + 1);
    // Closing a page after the second packet tells decoders that nothing is cut from the start.
    if (next && index !== 1 && segments + segmentCount(next.bytes) <= MAX_SEGMENTS) return;
    const granule = Math.min(packet.end, end) - origin;
    pages.push(page(pending, pages.length, granule, next ? 0 : OGG_LAST_PAGE));
    pending = [];
    segments = 0;
  });
  return joinBytes(pages);
}

/** The index of the first packet that ends after `frame`. */
export function packetAt(packets: TimedPacket[], frame: number): number {
  let [low, high] = [0, packets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (packets[middle].end > frame) high = middle;
    else low = middle + 1;
  }
  return low < packets.length ? low : -1;
}

function segmentCount(packet: Uint8Array): number {
  return Math.floor(packet.length / 255) + 1;
}

function page(packets: Uint8Array[], sequence: number, granule: number, flags: number): Uint8Array {
  const sizes = packets.flatMap((packet) => [
    ...Array<number>(segmentCount(packet) - 1).fill(255),
    packet.length % 255,
  ]);
  if (sizes.length > MAX_SEGMENTS) throw new Error("a packet is too large for an Ogg page");
  const header = Buffer.alloc(OGG_PAGE_HEADER_BYTES);
  header.write("OggS");
  header.writeUint8(flags, 5);
  header.writeBigUint64LE(BigInt(granule), 6);
  header.writeUint32LE(STREAM_SERIAL, 14);
  header.writeUint32LE(sequence, 18);
  header.writeUint8(sizes.length, 26);
  const bytes = Buffer.concat([header, Uint8Array.from(sizes), ...packets]);
  let checksum = 0;
  for (let at = 0; at < bytes.length; at++) checksum = addToChecksum(checksum, bytes[at]);
  bytes.writeInt32LE(checksum, 22);
  return bytes;
}
