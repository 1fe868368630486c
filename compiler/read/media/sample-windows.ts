import type { Samples } from "../../model/media.ts";
import type { Source } from "./source.ts";

/** Samples that are read a stretch at a time, so that a long recording is never in memory whole. */
export interface SampleWindows {
  sampleRate: number;
  channelCount: number;
  frames: number;
  /** The frames from `start` up to `end`, or up to the last. Do not write to the result. */
  read(start: number, end: number): Float32Array[];
}

/** How much a pass over a whole recording reads at once. */
export const WINDOW_FRAMES = 65_536;

export function* eachWindow(
  windows: SampleWindows,
  frames: number = WINDOW_FRAMES,
): Generator<Float32Array[]> {
  for (let start = 0; start < windows.frames; start += frames) {
    yield windows.read(start, start + frames);
  }
}

export function windowsOver({ sampleRate, channels }: Samples): SampleWindows {
  const read = (start: number, end: number): Float32Array[] =>
    channels.map((samples) => samples.subarray(start, end));
  return { sampleRate, channelCount: channels.length, frames: channels[0].length, read };
}

/** A codec that cannot decode a stretch alone is decoded whole. */
export async function windowsOf(source: Source, channelCount: number): Promise<SampleWindows> {
  const { sampleRate, frames, decodeRange } = source;
  if (decodeRange) return { sampleRate, channelCount, frames, read: decodeRange };
  return { ...windowsOver({ sampleRate, channels: await source.decode() }), frames };
}

/**
 * Samples that are made a block at a time, of which the last `kept` are not made again. `make`
 * is given each block's first frame and its end.
 */
export function inBlocks(
  shape: Omit<SampleWindows, "read">,
  kept: number,
  make: SampleWindows["read"],
): SampleWindows {
  const { sampleRate, channelCount, frames } = shape;
  const blocks = new Map<number, Float32Array[]>();
  function blockAt(first: number): Float32Array[] {
    if (!blocks.has(first)) {
      blocks.set(first, make(first, Math.min(first + WINDOW_FRAMES, frames)));
      if (blocks.size > kept) blocks.delete(blocks.keys().next().value!);
    }
    return blocks.get(first)!;
  }
  function read(start: number, wanted: number): Float32Array[] {
    const end = Math.max(start, Math.min(wanted, frames));
    const result = Array.from({ length: channelCount }, () => new Float32Array(end - start));
    for (let at = start; at < end;) {
      const first = at - (at % WINDOW_FRAMES);
      blockAt(first).forEach((samples, channel) =>
        result[channel].set(samples.subarray(at - first, end - first), at - start),
      );
      at = first + WINDOW_FRAMES;
    }
    return result;
  }
  return { sampleRate, channelCount, frames, read };
}
