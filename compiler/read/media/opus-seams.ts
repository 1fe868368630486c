import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { decodeShortOpus } from "./opus-decoder.ts";
import type { SampleWindows } from "./sample-windows.ts";
import type { PacketStream } from "./source.ts";

/** The frames on each side of a seam that count, since a clip's edge may round either way. */
const EDGE_FRAMES = 2;
/** The sound this near to a seam hides a step in it. */
const MASKING_FRAMES = 240;
/** 48 dB under the media's peak: the step that is allowed however smooth the sound is. */
const SMALLEST_STEP = 2 ** -8;

/** How far, as an RMS, samples lie from the line through the two before. */
function roughness(near: Float32Array): number {
  let sum = 0;
  for (let at = 2; at < near.length; at++) sum += (near[at] - 2 * near[at - 1] + near[at - 2]) ** 2;
  return Math.sqrt(sum / near.length);
}

function readAround(original: SampleWindows, frame: number): Float32Array[] {
  return original.read(Math.max(frame - MASKING_FRAMES, 0), frame + MASKING_FRAMES);
}

/** Whether there is enough sound at a seam for the codec's error to matter. */
export function soundsAt(original: SampleWindows, frame: number, peak: number): boolean {
  return readAround(original, frame).some((samples) =>
    samples.some((sample) => Math.abs(sample) > peak * SMALLEST_STEP),
  );
}

/**
 * The codec's error is hidden while it runs on, but becomes a step where playback jumps. A seam is
 * clean if that step is no larger than those the sound itself takes there. Each side is held to the
 * original, so it joins whatever the original joins: itself, or another file. Gives nothing
 * for a clean seam, and otherwise each channel's mean error.
 */
export async function stepsAt(
  stream: PacketStream,
  original: SampleWindows,
  frame: number,
  peak: number,
): Promise<number[] | undefined> {
  const start = Math.max(frame - EDGE_FRAMES, 0);
  const end = Math.min(frame + EDGE_FRAMES, original.frames);
  const { bytes, skip } = stream.cut(start, end, OPUS_RATE);
  const channels = await decodeShortOpus(bytes);
  const first = Math.max(frame - MASKING_FRAMES, 0);
  const near = readAround(original, frame);
  const errors = near.map((samples, channel) =>
    channels[channel].subarray(skip).map((sample, at) => sample - samples[start - first + at]),
  );
  const isClean = near.every((samples, channel) => {
    const allowed = Math.max(roughness(samples), peak * SMALLEST_STEP);
    return errors[channel].every((error) => Math.abs(error) <= allowed);
  });
  if (isClean) return undefined;
  return errors.map((side) => side.reduce((sum, error) => sum + error) / side.length);
}
