import { tagAt, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { readOggPackets } from "../../../runtime-kernel/codecs/ogg-packets.ts";
import {
  decodeOpusPackets,
  OPUS_RATE,
  type OpusLayout,
  plainOpusLayout,
  readOpusHead,
} from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { formatFields, type WemHeader } from "./header.ts";
import type { TimedPacket } from "./ogg.ts";
import { opusStream, timeOpusPackets } from "./opus-stream.ts";
import type { Source } from "./source.ts";

interface OpusContent {
  preSkip: number;
  packets: Uint8Array[];
}

export const SURROUND_FAMILY = 1;
const SEPARATE_FAMILY = 255;

/**
 * By channel count: how many streams of the surround family are stereo, which decoded channel each
 * speaker takes in Vorbis order, and where each WAV channel stands in that order.
 */
export const SURROUND: Record<number, { coupled: number; table: number[]; wavOrder: number[] }> = {
  3: { coupled: 1, table: [0, 2, 1], wavOrder: [0, 2, 1] },
  4: { coupled: 2, table: [0, 1, 2, 3], wavOrder: [0, 1, 2, 3] },
  5: { coupled: 2, table: [0, 4, 1, 2, 3], wavOrder: [0, 2, 1, 3, 4] },
  6: { coupled: 2, table: [0, 4, 1, 2, 3, 5], wavOrder: [0, 2, 1, 5, 3, 4] },
  7: { coupled: 3, table: [0, 4, 1, 2, 3, 5, 6], wavOrder: [0, 2, 1, 6, 5, 3, 4] },
  8: { coupled: 3, table: [0, 6, 1, 2, 3, 4, 5, 7], wavOrder: [0, 2, 1, 7, 5, 6, 3, 4] },
};

/** "WEM Opus": bare packets, with their sizes in a chunk of their own. */
export function readWemOpus(header: WemHeader): Source {
  const fields = formatFields(header, 0x24);
  const count = fields.getUint32(0x1c, true);
  const preSkip = fields.getUint16(0x20, true);
  const layout = impliedLayout(fields.getUint8(0x23), header.channels);
  const sizes = header.chunks.get("seek");
  if (!sizes || sizes.length < count * 2) throw new Error("its table of Opus packets is cut short");
  return opusSource(fields.getUint32(0x18, true), layout, () => {
    const view = viewOf(sizes);
    let at = 0;
    const packets = Array.from({ length: count }, (_, index) => {
      const start = at;
      at += view.getUint16(index * 2, true);
      return header.data.subarray(start, at);
    });
    if (at > header.data.length) throw new Error("an Opus packet runs past the end of the data");
    return { preSkip, packets };
  });
}

/** The Opus of early Wwise 2019.2: a whole Ogg file as the data. */
export function readOggOpus(header: WemHeader): Source {
  const frames = formatFields(header, 0x1c).getUint32(0x18, true);
  // The identification header is all of the first page, after its one segment size.
  const head = header.data.subarray(28, 28 + header.data[27]);
  if (head.length < 19 || tagAt(head, 0, 8) !== "OpusHead" || head[9] !== header.channels) {
    throw new Error("its data is not the Ogg Opus stream that its header describes");
  }
  const { layout: stated, preSkip } = readOpusHead(head);
  const layout = head[18] === SURROUND_FAMILY ? inWavOrder(stated) : stated;
  return opusSource(frames, layout, () => ({
    preSkip,
    packets: readOggPackets(header.data).packets.slice(2),
  }));
}

function impliedLayout(family: number, channels: number): OpusLayout {
  if (family === SEPARATE_FAMILY) {
    const channelMappingTable = Array.from({ length: channels }, (_, channel) => channel);
    return { channels, streamCount: channels, coupledStreamCount: 0, channelMappingTable };
  }
  if (family <= SURROUND_FAMILY && channels <= 2) return plainOpusLayout(channels);
  if (family !== SURROUND_FAMILY || !(channels in SURROUND)) {
    throw new Error(`Opus has no channel mapping ${family} for ${channels} channels`);
  }
  const { coupled, table } = SURROUND[channels];
  return inWavOrder({
    channels,
    streamCount: channels - coupled,
    coupledStreamCount: coupled,
    channelMappingTable: table,
  });
}

export function inWavOrder(layout: OpusLayout): OpusLayout {
  const table = layout.channelMappingTable;
  const channelMappingTable = SURROUND[layout.channels]?.wavOrder.map((at) => table[at]) ?? table;
  return { ...layout, channelMappingTable };
}

export function opusSource(frames: number, layout: OpusLayout, read: () => OpusContent): Source {
  const unpack = (): OpusContent & { timed: TimedPacket[] } => {
    const content = read();
    const timed = timeOpusPackets(content.packets);
    const held = Math.max(0, (timed.at(-1)?.end ?? 0) - content.preSkip);
    if (held < frames) throw new Error(`its packets hold ${held} of its ${frames} frames`);
    return { ...content, timed };
  };
  const source: Source = {
    codec: "opus",
    sampleRate: OPUS_RATE,
    frames,
    async decode() {
      const { packets, preSkip } = unpack();
      return decodeOpusPackets(layout, packets, preSkip, frames);
    },
  };
  if (layout.streamCount > 1) return source;
  return {
    ...source,
    async repack() {
      const { timed, preSkip } = unpack();
      return opusStream(timed, layout.channels, preSkip);
    },
  };
}
