import { tagAt, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { readOggPackets } from "../../../runtime-kernel/codecs/ogg-packets.ts";
import {
  decodeVorbisPackets,
  readOpusHead,
} from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { roundToBits } from "./convert.ts";
import type { TimedPacket } from "./ogg.ts";
import { inWavOrder, opusSource, SURROUND, SURROUND_FAMILY } from "./opus.ts";
import type { Source } from "./source.ts";
import { emptyCommentHeader, vorbisStream } from "./vorbis.ts";

type Counted = Source & { channels: number };

/** A packet's length depends on its mode, which only the decoder knows how to read. */
async function timeVorbisPackets(
  [identification, , vorbisSetup]: Uint8Array[],
  audio: Uint8Array[],
): Promise<TimedPacket[]> {
  const { OggVorbisDecoder } = await import("@wasm-audio-decoders/ogg-vorbis");
  const decoder = new OggVorbisDecoder();
  await decoder.ready;
  await decoder.decodeOggPages([{ data: identification, codecFrames: [] }] as never);
  const timed: TimedPacket[] = [];
  let end = 0;
  // As for Wwise's Vorbis, a spare copy of the first packet lies before frame 0.
  for (const bytes of [audio[0], ...audio]) {
    const page = {
      data: new Uint8Array(),
      codecFrames: [{ data: bytes, header: { vorbisSetup } }],
    };
    const { samplesDecoded, errors } = await decoder.decodeOggPages([page] as never);
    if (errors.length > 0) throw new Error(errors[0].message);
    timed.push({ bytes, end: (end += samplesDecoded) });
  }
  return timed.map((packet) => ({ ...packet, end: packet.end - timed[1].end }));
}

function readVorbis(packets: Uint8Array[], frames: number): Counted {
  const [identification, , setup] = packets;
  const [headers, audio] = [
    packets.slice(0, 3),
    packets.slice(3).filter(({ length }) => length > 0),
  ];
  const channels = identification[11];
  return {
    codec: "vorbis",
    channels,
    sampleRate: viewOf(identification).getUint32(12, true),
    frames,
    async decode() {
      const decoded = await decodeVorbisPackets(headers, audio, frames);
      return SURROUND[channels]?.wavOrder.map((at) => decoded[at]) ?? decoded;
    },
    async repack() {
      const timed = await timeVorbisPackets(headers, audio);
      const held = timed.at(-1)!.end;
      if (held < frames) throw new Error(`its packets hold ${held} of its ${frames} frames`);
      return vorbisStream(timed, (rate) => {
        const labelled = Uint8Array.from(identification);
        viewOf(labelled).setUint32(12, rate, true);
        return [labelled, emptyCommentHeader(), setup];
      });
    },
  };
}

function readOpus([head, , ...packets]: Uint8Array[], granule: number): Counted {
  const { layout, preSkip } = readOpusHead(head);
  const ordered = head[18] === SURROUND_FAMILY ? inWavOrder(layout) : layout;
  const source = {
    ...opusSource(granule - preSkip, ordered, () => ({ preSkip, packets })),
    channels: layout.channels,
  };
  // The header's gain is in 256ths of a dB. Not every decoder applies it, so it is applied here.
  const gain = 10 ** (viewOf(head).getInt16(16, true) / 256 / 20);
  if (gain === 1) return source;
  const decode = async (): Promise<Float32Array[]> =>
    roundToBits(
      (await source.decode()).map((samples) => samples.map((sample) => sample * gain)),
      16,
    );
  return { ...source, decode, repack: undefined };
}

/** An Ogg file of Vorbis or Opus, whose packets ship as they are. */
export function readOgg(bytes: Uint8Array): Counted {
  const { packets, granule } = readOggPackets(bytes);
  if (
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("OggS\0\x02", 1, "latin1")
  ) {
    throw new Error("it holds several Ogg streams");
  }
  if (tagAt(packets[0], 0, 8) === "OpusHead") return readOpus(packets, granule);
  if (tagAt(packets[0], 1, 6) === "vorbis") return readVorbis(packets, granule);
  throw new Error("its Ogg stream is neither Vorbis nor Opus");
}
