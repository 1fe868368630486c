import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { BitWriter } from "./bits.ts";
import { packetAt, type TimedPacket, writeOgg } from "./ogg.ts";
import type { PacketStream } from "./source.ts";

/** A decoder that starts mid-stream needs this long to agree with one that started at the top. */
const PRE_ROLL_FRAMES = 0.48 * OPUS_RATE;
const MAX_PACKET_FRAMES = 0.12 * OPUS_RATE;

/**
 * Mono or stereo packets, whose first `preSkip` frames are the encoder's delay. `entries` has, for
 * a frame, a later place than the usual pre-roll at which a decoder may start.
 */
export function opusStream(
  packets: TimedPacket[],
  channels: number,
  preSkip: number,
  entries?: Map<number, number>,
): PacketStream {
  const headers = [identificationHeader(channels, preSkip), emptyCommentHeader()];
  return {
    fileRate: OPUS_RATE,
    cut(start, end) {
      const first = packetAt(packets, entries?.get(start) ?? start - PRE_ROLL_FRAMES);
      const needed = packets.slice(first, packetAt(packets, preSkip + end - 1) + 1);
      const origin = first === 0 ? 0 : packets[first - 1].end;
      const bytes = writeOgg(headers, needed, { origin, end: preSkip + end });
      return { bytes, extension: "ogg", skip: start - origin, frames: end - start };
    },
  };
}

export function timeOpusPackets(packets: Uint8Array[]): TimedPacket[] {
  let end = 0;
  return packets.map((bytes) => ({ bytes, end: (end += packetFrames(bytes)) }));
}

/** From a packet's first bytes, by section 3.1 of RFC 6716. */
function packetFrames(packet: Uint8Array): number {
  const configuration = packet[0] >> 3;
  const milliseconds =
    configuration < 12 ? [10, 20, 40, 60] : configuration < 16 ? [10, 20] : [2.5, 5, 10, 20];
  const count = [1, 2, 2, packet[1] & 0x3f][packet[0] & 3];
  const frames = (count * milliseconds[configuration % milliseconds.length] * OPUS_RATE) / 1000;
  if (packet.length === 0 || frames === 0 || frames > MAX_PACKET_FRAMES) {
    throw new Error("an Opus packet has no valid length");
  }
  return frames;
}

function identificationHeader(channels: number, preSkip: number): Uint8Array {
  const header = new BitWriter();
  header.text("OpusHead");
  header.write(1, 8); // version
  header.write(channels, 8);
  header.write(preSkip, 16);
  header.write(OPUS_RATE, 32);
  header.write(0, 16 + 8); // no gain; one stream
  return header.finish();
}

function emptyCommentHeader(): Uint8Array {
  const header = new BitWriter();
  header.text("OpusTags");
  header.append(new Uint8Array(8)); // no vendor, no comments
  return header.finish();
}
