import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { decodeVorbisPackets } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { bitWidth, BitWriter } from "./bits.ts";
import { formatFields, type WemHeader } from "./header.ts";
import { packetAt, type TimedPacket, writeOgg } from "./ogg.ts";
import type { PacketStream, Source } from "./source.ts";
import { expandSetup, type VorbisSetup } from "./vorbis-setup.ts";

/** Block sizes, as powers of two. */
interface BlockBits {
  short: number;
  long: number;
}

/** A title has few distinct setups, and each takes longer to expand and try than a file to repack. */
const knownSetups = new Map<string, { setup: VorbisSetup; decodes: boolean }>();
const MAX_KNOWN_SETUPS = 64;

function knownSetup(
  packet: Uint8Array,
  channels: number,
  { short, long }: BlockBits,
): { setup: VorbisSetup; decodes: boolean } {
  const key = [channels, short, long, Buffer.from(packet).toString("base64")].join();
  const known = knownSetups.get(key) ?? { setup: expandSetup(packet, channels), decodes: false };
  if (knownSetups.size === MAX_KNOWN_SETUPS) knownSetups.clear();
  knownSetups.set(key, known);
  return known;
}

export function readVorbis(header: WemHeader): Source {
  const fields = formatFields(header, 0x42);
  const frames = fields.getUint32(0x18, true);
  const setupOffset = fields.getUint32(0x28, true);
  const audioOffset = fields.getUint32(0x2c, true);
  const blockBits = { short: fields.getUint8(0x40), long: fields.getUint8(0x41) };
  if (blockBits.short < 6 || blockBits.short > blockBits.long || blockBits.long > 13) {
    throw new Error("its Vorbis block sizes are not valid");
  }
  if (setupOffset + 2 >= audioOffset || audioOffset > header.data.length) {
    throw new Error("its Vorbis setup lies outside its data");
  }

  const setupPacket = header.data.subarray(setupOffset + 2, audioOffset);
  const unpack = (): { headers(rate: number): Uint8Array[]; packets: TimedPacket[] } => {
    const { setup } = knownSetup(setupPacket, header.channels, blockBits);
    const packets = standardPackets(
      splitPackets(header.data.subarray(audioOffset)),
      setup,
      blockBits,
    );
    const held = packets.at(-1)?.end ?? 0;
    if (held < frames) throw new Error(`its packets hold ${held} of its ${frames} frames`);
    const headers = (rate: number): Uint8Array[] => [
      identificationHeader(header.channels, rate, blockBits),
      emptyCommentHeader(),
      setup.header,
    ];
    return { headers, packets };
  };

  const decode = (stream: ReturnType<typeof unpack>, length: number): Promise<Float32Array[]> => {
    const needed = stream.packets.slice(1, packetAt(stream.packets, length - 1) + 1);
    const packets = needed.map(({ bytes }) => bytes);
    return decodeVorbisPackets(stream.headers(header.sampleRate), packets, length);
  };

  return {
    codec: "vorbis",
    sampleRate: header.sampleRate,
    frames,
    decode: async () => decode(unpack(), frames),
    async repack(): Promise<PacketStream> {
      const stream = unpack();
      // A setup that decoders refuse should fail here, and not in a player's browser.
      const known = knownSetup(setupPacket, header.channels, blockBits);
      if (!known.decodes) await decode(stream, 1);
      known.decodes = true;
      return vorbisStream(stream.packets, stream.headers);
    },
  };
}

/** `packets` opens with a spare one, which lies before frame 0. */
export function vorbisStream(
  packets: TimedPacket[],
  headers: (rate: number) => Uint8Array[],
): PacketStream {
  return {
    cut(start, end, fileRate) {
      const last = packetAt(packets, end - 1);
      // A packet gives its frames only by overlapping with the one before it. Chromium fails
      // on a file of just two packets, so there are always three.
      const needed = packets.slice(Math.min(packetAt(packets, start) - 1, last - 2), last + 1);
      const origin = needed[0].end;
      const bytes = writeOgg(headers(fileRate), needed, { origin, end });
      return { bytes, extension: "ogg", skip: start - origin, frames: end - start };
    },
  };
}

/** Each packet follows its 16-bit size. Empty ones carry no audio. */
function splitPackets(data: Uint8Array): Uint8Array[] {
  const view = viewOf(data);
  const packets: Uint8Array[] = [];
  for (let at = 0; at + 2 <= data.length;) {
    const end = at + 2 + view.getUint16(at, true);
    if (end > data.length) throw new Error("a Vorbis packet runs past the end of the data");
    if (end > at + 2) packets.push(data.subarray(at + 2, end));
    at = end;
  }
  return packets;
}

/**
 * Wwise strips each packet's type bit and window flags, unless there is only one block size.
 * The result opens with a spare copy of the first packet, which lies before frame 0.
 */
function standardPackets(
  stored: Uint8Array[],
  { longModes }: VorbisSetup,
  blockBits: BlockBits,
): TimedPacket[] {
  const packets = [...stored.slice(0, 1), ...stored];
  const stripped = blockBits.short !== blockBits.long;
  const modeBits = bitWidth(longModes.length - 1);
  const modes = packets.map(([first]) => (stripped ? first : first >> 1) & ((1 << modeBits) - 1));
  if (modes.some((mode) => mode >= longModes.length)) {
    throw new Error("a Vorbis packet has an unknown mode");
  }
  const isLong = (index: number): number => (longModes[modes[index]] ? 1 : 0);
  const blockSize = (index: number): number => 1 << blockBits[isLong(index) ? "long" : "short"];
  let end = -blockSize(0) / 2;
  return packets.map((packet, index) => {
    if (index > 0) end += (blockSize(index - 1) + blockSize(index)) / 4;
    if (!stripped) return { bytes: packet, end };
    const windowFlags = isLong(index - 1) | (isLong(index + 1) << 1);
    return { bytes: restorePacket(packet, modeBits, isLong(index) ? windowFlags : undefined), end };
  });
}

/** Puts a zero type bit before the mode and, in a long block, two window flags after it. */
function restorePacket(packet: Uint8Array, modeBits: number, windowFlags?: number): Uint8Array {
  const shift = windowFlags === undefined ? 1 : 3;
  const mode = packet[0] & ((1 << modeBits) - 1);
  const restored = new Uint8Array(packet.length + 1);
  let carry = (mode << 1) | ((windowFlags ?? 0) << (1 + modeBits));
  for (let at = 0; at < packet.length; at++) {
    carry |= (at === 0 ? packet[0] - mode : packet[at]) << shift;
    restored[at] = carry;
    carry >>= 8;
  }
  restored[packet.length] = carry;
  return restored;
}

function identificationHeader(channels: number, rate: number, blockBits: BlockBits): Uint8Array {
  const header = new BitWriter();
  header.text("\x01vorbis");
  header.write(0, 32); // version
  header.write(channels, 8);
  header.write(rate, 32);
  header.append(new Uint8Array(12)); // bit rates, not stated
  header.write(blockBits.short, 4);
  header.write(blockBits.long, 4);
  header.write(1, 1); // framing
  return header.finish();
}

export function emptyCommentHeader(): Uint8Array {
  const header = new BitWriter();
  header.text("\x03vorbis");
  header.append(new Uint8Array(8)); // no vendor, no comments
  header.write(1, 1); // framing
  return header.finish();
}
