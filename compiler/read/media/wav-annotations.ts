import type { MediaShape } from "../../model/media.ts";

/** The MIDI note that plays a sample unchanged. */
const MIDDLE_C = 60;

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeUInt32LE(value, index * 4));
  return bytes;
}

function chunk(id: string, parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(id), words(body.length), body, Buffer.alloc(body.length % 2)]);
}

/** One endless forward loop, whose last frame is stored, not the one after it. */
function samplerChunk({ start, end }: NonNullable<MediaShape["loop"]>, rate: number): Buffer {
  const nanosecondsPerFrame = Math.round(1e9 / rate);
  const sampler = words(0, 0, nanosecondsPerFrame, MIDDLE_C, 0, 0, 0, 1, 0);
  return chunk("smpl", [sampler, words(0, 0, start, end - 1, 0, 0)]);
}

/** Some editors read a cue's frame from its position, and others from its offset. */
function markerChunks(markers: MediaShape["markers"]): Buffer[] {
  const cues = markers.flatMap(({ frame }, index) => [
    words(index + 1, frame),
    Buffer.from("data"),
    words(0, 0, frame),
  ]);
  const labels = markers.map(({ label }, index) =>
    chunk("labl", [words(index + 1), Buffer.from(`${label}\0`)]),
  );
  return [
    chunk("cue ", [words(markers.length), ...cues]),
    chunk("LIST", [Buffer.from("adtl"), ...labels]),
  ];
}

/** A WAV file with a loop and markers added, in the chunks that Wwise and audio editors read. */
export function annotateWav(wav: Uint8Array, shape: MediaShape): Uint8Array {
  const { loop, markers, sampleRate } = shape;
  const chunks = [
    ...(loop ? [samplerChunk(loop, sampleRate)] : []),
    ...(markers.length > 0 ? markerChunks(markers) : []),
  ];
  if (chunks.length === 0) return wav;
  const file = Buffer.concat([wav, ...chunks]);
  file.writeUInt32LE(file.length - 8, 4);
  return file;
}
