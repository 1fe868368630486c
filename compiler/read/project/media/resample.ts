import { lookUp, SINC_REACH, sincTable } from "../../../../runtime-kernel/units/dsp/sinc.ts";
import type { SampleWindows } from "../../media/sample-windows.ts";

/** Rates with no small common divisor are placed to this fraction of a sample. */
const PHASES = 640;

/** To `frames` samples at a lower rate. */
export function downsampled(
  input: SampleWindows,
  sampleRate: number,
  frames: number,
): SampleWindows {
  const step = input.sampleRate / sampleRate;
  const table = sincTable();
  const reach = Math.ceil(SINC_REACH * step);
  const kernels: Float32Array[] = [];
  const kernelFor = (phase: number): Float32Array =>
    Float32Array.from(
      { length: 2 * reach + 1 },
      (_, tap) => lookUp(table, (tap - reach - phase / PHASES) / step) / step,
    );
  const positionOf = (frame: number): number => Math.round(frame * step * PHASES);
  const firstTapOf = (position: number): number => Math.floor(position / PHASES) - reach;

  /** `samples` start at the input's frame `from`. */
  function fill(
    result: Float32Array,
    start: number,
    samples: Float32Array,
    from: number,
  ): Float32Array {
    for (let at = 0; at < result.length; at++) {
      const position = positionOf(start + at);
      const kernel = (kernels[position % PHASES] ??= kernelFor(position % PHASES));
      const first = firstTapOf(position) - from;
      const last = Math.min(kernel.length, samples.length - first);
      let sum = 0;
      for (let tap = Math.max(0, -first); tap < last; tap++)
        sum += kernel[tap] * samples[first + tap];
      result[at] = sum;
    }
    return result;
  }
  function read(start: number, wanted: number): Float32Array[] {
    const end = Math.min(wanted, frames);
    const from = Math.max(firstTapOf(positionOf(start)), 0);
    return input
      .read(from, firstTapOf(positionOf(end)) + 2 * reach + 1)
      .map((samples) => fill(new Float32Array(end - start), start, samples, from));
  }
  return { sampleRate, channelCount: input.channelCount, frames, read };
}
