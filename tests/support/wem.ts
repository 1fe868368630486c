import OpusScript from "opusscript";

export const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
export const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

export function chunk(id: string, ...body: Uint8Array[]) {
  return Buffer.concat([Buffer.from(id), u32(Buffer.concat(body).length), ...body]);
}

export interface WemOptions {
  sampleRate?: number;
  /** A WAV channel mask. */
  mask?: number;
  ambisonic?: boolean;
  /** The end is exclusive. */
  loop?: { start: number; end: number };
  markers?: { frame: number; label: string }[];
}

interface WemFormat extends WemOptions {
  tag: number;
  channels: number;
  blockBytes?: number;
  bits?: number;
  /** The codec's own fields, after the channel configuration. */
  extra?: Uint8Array;
  chunks?: Uint8Array[];
}

export function makeWem(format: WemFormat, data: Uint8Array) {
  const { channels, loop, markers, extra = Buffer.alloc(0), chunks = [] } = format;
  const configuration = channels | ((format.ambisonic ? 2 : 1) << 8) | ((format.mask ?? 0) << 12);
  const fields = [
    u16(format.tag, channels),
    u32(format.sampleRate ?? 48000, 0),
    u16(format.blockBytes ?? 0, format.bits ?? 0, 6 + extra.length, 0),
    u32(configuration),
  ];
  const parts = [chunk("fmt ", ...fields, extra), ...chunks];
  if (loop) {
    parts.push(chunk("smpl", Buffer.alloc(28), u32(1, 0, 0, 0, loop.start, loop.end - 1, 0, 0)));
  }
  if (markers) {
    const cues = markers.map(({ frame }, id) => u32(id, frame, 0x61746164, 0, 0, 0));
    const labels = markers.map(({ label }, id) => {
      const entry = chunk("labl", u32(id), Buffer.from(`${label}\0`));
      return Buffer.concat([entry, Buffer.alloc(entry.length % 2)]);
    });
    parts.push(chunk("cue ", u32(markers.length), ...cues));
    parts.push(chunk("LIST", Buffer.from("adtl"), ...labels));
  }
  return chunk("RIFF", Buffer.from("WAVE"), ...parts, chunk("data", data));
}

export function sine(hertz: number, amplitude: number, frames: number, sampleRate = 48000) {
  return Array.from(
    { length: frames },
    (_, frame) => amplitude * Math.sin((2 * Math.PI * hertz * frame) / sampleRate),
  );
}

/** Full scale is 1. 32 bits means floats. */
function interleave(channels: number[][], bits: number) {
  const size = bits / 8;
  const data = Buffer.alloc(channels[0].length * channels.length * size);
  channels.forEach((samples, channel) =>
    samples.forEach((sample, frame) => {
      const at = (frame * channels.length + channel) * size;
      if (bits === 32) data.writeFloatLE(sample, at);
      else data.writeIntLE(Math.round(sample * 2 ** (bits - 1)), at, size);
    }),
  );
  return data;
}

export function pcmWem(channels: number[][], bits: 16 | 24 | 32, options: WemOptions = {}) {
  const blockBytes = (channels.length * bits) / 8;
  const format = { ...options, tag: 0xfffe, channels: channels.length, blockBytes, bits };
  return makeWem(format, interleave(channels, bits));
}

/** Each block is the first bytes of one channel's 36; the rest are `fill`. */
export function adpcmWem(
  codec: "ima" | "platinum",
  channels: number,
  blocks: number[][],
  fill = 0,
) {
  const data = blocks.flatMap((block) => [...block, ...Array(36 - block.length).fill(fill)]);
  const format = {
    tag: codec === "ima" ? 2 : 0x8311,
    channels,
    blockBytes: 36 * channels,
    bits: 4,
  };
  return makeWem(format, Uint8Array.from(data));
}

const OPUS_DELAY = 312;

function opusPackets(channels: number[][]) {
  const encoder = new OpusScript(48000, channels.length, OpusScript.Application.AUDIO);
  encoder.setBitrate(96000 * channels.length);
  const size = 960 * 2 * channels.length;
  const data = Buffer.concat([interleave(channels, 16), Buffer.alloc(2 * size)]);
  const packets = Array.from(
    { length: Math.ceil((channels[0].length + OPUS_DELAY) / 960) },
    (_, n) => encoder.encode(data.subarray(n * size, (n + 1) * size), 960),
  );
  encoder.delete();
  return packets;
}

/** Every stream of a packet but the last states its own length (RFC 6716, appendix B). */
function selfDelimited(packet: Uint8Array) {
  const size = packet.length - 1;
  const first = 252 + (size & 3);
  const length = size < 252 ? [size] : [first, (size - first) >> 2];
  return Buffer.from([packet[0], ...length, ...packet.subarray(1)]);
}

/** Each stream is one or two channels; stereo streams come first. */
export function opusWem(streams: number[][][], options: WemOptions = {}) {
  const encoded = streams.map(opusPackets);
  const packets = encoded.at(-1)!.map((last, index) => {
    const others = encoded.slice(0, -1).map((stream) => selfDelimited(stream[index]));
    return Buffer.concat([...others, last]);
  });
  const extra = Buffer.concat([
    u32(streams[0][0].length, packets.length),
    u16(OPUS_DELAY),
    Buffer.from([1, streams.length > 1 ? 1 : 0]),
  ]);
  const chunks = [chunk("seek", u16(...packets.map(({ length }) => length)))];
  const format = { ...options, tag: 0x3041, channels: streams.flat().length, extra, chunks };
  return makeWem(format, Buffer.concat(packets));
}
