import { type Bytes, chunk, f32, join, text, u16, u32, u8, zeroEnded } from "./bytes.ts";
import type { AudioSpec } from "./spec/common.ts";

export const DEFAULT_SAMPLE_RATE = 48_000;
const UNCOMPRESSED = 0xfffe;
const SPEAKER_MASKS: Record<number, number> = { 1: 0x4, 2: 0x3, 3: 0x7, 4: 0x603, 6: 0x60f };

/** The count, the "standard" layout type, and the speaker mask. */
export function channelConfig(channels: number): number {
  return channels | (1 << 8) | (SPEAKER_MASKS[channels] << 12);
}

export function channelsOf({ samples }: AudioSpec): Float32Array[] {
  return Array.isArray(samples) ? samples : [samples];
}

function interleave(channels: Float32Array[], width: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(channels.length * channels[0].length * width));
  channels.forEach((samples, channel) =>
    samples.forEach((sample, frame) => {
      const offset = (frame * channels.length + channel) * width;
      if (width === 4) view.setFloat32(offset, sample, true);
      else
        view.setInt16(offset, Math.max(-32768, Math.min(32767, Math.round(sample * 32768))), true);
    }),
  );
  return new Uint8Array(view.buffer);
}

function markerChunks(markers: NonNullable<AudioSpec["markers"]>): Bytes {
  const cues = markers.map(({ frame }, index) => [
    u32(index + 1, frame),
    text("data"),
    u32(0, 0, frame),
  ]);
  const labels = markers.map(({ label }, index) => {
    if (label === undefined) return [];
    const name = zeroEnded(label);
    return [chunk("labl", [u32(index + 1), name]), name.length % 2 ? u8(0) : []];
  });
  return [chunk("cue ", [u32(markers.length), cues]), chunk("LIST", [text("adtl"), labels])];
}

/** An uncompressed WEM file. */
export function writeWem(audio: AudioSpec): Uint8Array {
  const { sampleRate = DEFAULT_SAMPLE_RATE, loopPoints, markers } = audio;
  const channels = channelsOf(audio);
  const width = audio.format === "float32" ? 4 : 2;
  const frameSize = channels.length * width;
  const format = [
    u16(UNCOMPRESSED, channels.length),
    u32(sampleRate, sampleRate * frameSize),
    u16(frameSize, width * 8, 6, 0),
    u32(channelConfig(channels.length)),
  ];
  // The stored end of a loop is its last frame.
  const sampler = loopPoints
    ? chunk("smpl", [
        u32(0, 0, sampleRate, 0, 0, 0, 0, 1, 0),
        u32(0, 0, loopPoints.start, loopPoints.end - 1, 0, 0),
      ])
    : [];
  return join(
    chunk("RIFF", [
      text("WAVE"),
      chunk("fmt ", format),
      markers?.length ? markerChunks(markers) : [],
      sampler,
      audio.gains ? chunk("akd ", [audio.gains.map((gain) => f32(gain)), u32(0, 0)]) : [],
      chunk("data", interleave(channels, width)),
    ]),
  );
}
