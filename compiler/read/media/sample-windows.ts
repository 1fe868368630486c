/** Samples that are read a stretch at a time, so that a long recording is never in memory whole. */
export interface SampleWindows {
  sampleRate: number;
  channelCount: number;
  frames: number;
  /** The frames from `start` up to `end`, or up to the last. Do not write to the result. */
  read(start: number, end: number): Float32Array[];
}

/** How much a pass over a whole recording reads at once. */
const WINDOW_FRAMES = 65_536;

export function* eachWindow(windows: SampleWindows): Generator<Float32Array[]> {
  for (let start = 0; start < windows.frames; start += WINDOW_FRAMES) {
    yield windows.read(start, start + WINDOW_FRAMES);
  }
}
