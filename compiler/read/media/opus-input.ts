import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { clamp } from "../../../runtime-kernel/engine/math.ts";
import type { SampleWindows } from "./sample-windows.ts";

/** Made-up frames on either side of the audio, so that the encoder meets no step at its edges. */
export const LEAD_FRAMES = 168;
/** How much of each sample the encoder's 3 Hz high-pass adds to the offset that it removes. */
export const OFFSET_RATE = (6.3 * 3) / OPUS_RATE;
/** What is added around a seam falls away over this long, too slowly to be heard. */
const TAPER_FRAMES = 1_920;

/** A frame at which playback may jump, and what is done to bring the decoded samples back to it. */
export interface Seam {
  frame: number;
  /** Its packets get all the bits that they can hold. */
  boosted: boolean;
  /** Added to each channel there, against the error that is left. */
  nudges: number[];
}

/** Falls smoothly from 1 at 0 to 0 at 1. */
function taper(share: number): number {
  return share >= 1 ? 0 : share <= 0 ? 1 : (1 + Math.cos(Math.PI * share)) / 2;
}

function nearest(samples: Float32Array, index: number): number {
  return samples[clamp(index, 0, samples.length - 1)];
}

/** The frames from `start` on. Past an edge they are mirrored through it, keeping level and slope. */
function readExtended(windows: SampleWindows, start: number, count: number): Float32Array[] {
  const last = windows.frames - 1;
  if (start >= 0 && start + count <= last) return windows.read(start, start + count);
  const first = Math.max(Math.min(start, last - LEAD_FRAMES), 0);
  return windows.read(first, start + count).map((samples) => {
    const extended = new Float32Array(count);
    for (let at = 0; at < count; at++) {
      const edge = clamp(start + at, 0, last);
      const beyond = start + at - edge;
      const mirrored = 2 * nearest(samples, edge - first) - nearest(samples, edge - beyond - first);
      extended[at] = mirrored * taper(Math.abs(beyond) / LEAD_FRAMES);
    }
    return extended;
  });
}

/**
 * What the encoder is fed: 16-bit packets that start `LEAD_FRAMES` early. Its high-pass shifts bass
 * by a few percent, which would be a step at a seam, so there the offset is added beforehand.
 * `seams` are in order, from one end to the other. Each packet is good until the next is asked for.
 */
export function* encoderInput(
  windows: SampleWindows,
  seams: Seam[],
  packetFrames: number,
): Generator<Buffer, never> {
  const { channelCount } = windows;
  const packet = new Int16Array(packetFrames * channelCount);
  const offsets = new Float64Array(channelCount);
  let next = 1;
  function fill(start: number): void {
    const channels = readExtended(windows, start, packetFrames);
    for (let at = 0; at < packetFrames; at++) {
      if (next + 1 < seams.length && start + at > seams[next].frame) next++;
      const before = seams[next - 1];
      const after = seams[next];
      const width = Math.min(after.frame - before.frame, TAPER_FRAMES);
      const ofBefore = taper((start + at - before.frame) / width);
      const ofAfter = taper((after.frame - start - at) / width);
      for (let channel = 0; channel < channelCount; channel++) {
        const sample =
          channels[channel][at] +
          ofBefore * (offsets[channel] + before.nudges[channel]) +
          ofAfter * (offsets[channel] + after.nudges[channel]);
        const whole = clamp(Math.round(sample * 32768), -32768, 32767);
        packet[at * channelCount + channel] = whole;
        offsets[channel] += OFFSET_RATE * (whole / 32768 - offsets[channel]);
      }
    }
  }
  for (let start = -LEAD_FRAMES; ; start += packetFrames) {
    fill(start);
    yield Buffer.from(packet.buffer);
  }
}
