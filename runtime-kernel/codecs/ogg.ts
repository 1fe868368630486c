import { tagAt, viewOf } from "./bytes.ts";
import { readOggPackets } from "./ogg-packets.ts";
import {
  decodeOpusPackets,
  decodeVorbisPackets,
  OPUS_RATE,
  readOpusHead,
} from "./packet-decoders.ts";
import type { DecodedMedia } from "./wav.ts";

export async function decodeOgg(bytes: Uint8Array): Promise<DecodedMedia> {
  const { packets, granule } = readOggPackets(bytes);
  const [head = new Uint8Array()] = packets;
  if (tagAt(head, 0, 8) === "OpusHead") {
    const { layout, preSkip } = readOpusHead(head);
    const channels = await decodeOpusPackets(layout, packets.slice(2), preSkip, granule - preSkip);
    return { sampleRate: OPUS_RATE, channels };
  }
  if (tagAt(head, 1, 6) !== "vorbis") throw new Error("the Ogg stream is neither Vorbis nor Opus");
  const channels = await decodeVorbisPackets(packets.slice(0, 3), packets.slice(3), granule);
  return { sampleRate: viewOf(head).getUint32(12, true), channels };
}
