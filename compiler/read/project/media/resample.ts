import { lookUp, SINC_REACH, sincTable } from "../../../../runtime-kernel/units/dsp/sinc.ts";

/** Rates with no small common divisor are placed to this fraction of a sample. */
const PHASES = 640;

/** To `frames` samples at a lower rate: `step` of the old samples pass for each new one. */
export function downsample(samples: Float32Array, step: number, frames: number): Float32Array {
  const table = sincTable();
  const reach = Math.ceil(SINC_REACH * step);
  const kernels: Float32Array[] = [];
  const kernelFor = (phase: number): Float32Array =>
    Float32Array.from(
      { length: 2 * reach + 1 },
      (_, tap) => lookUp(table, (tap - reach - phase / PHASES) / step) / step,
    );
  const result = new Float32Array(frames);
  for (let at = 0; at < frames; at++) {
    const position = Math.round(at * step * PHASES);
    const kernel = (kernels[position % PHASES] ??= kernelFor(position % PHASES));
    const first = Math.floor(position / PHASES) - reach;
    const last = Math.min(kernel.length, samples.length - first);
    let sum = 0;
    for (let tap = Math.max(0, -first); tap < last; tap++)
      sum += kernel[tap] * samples[first + tap];
    result[at] = sum;
  }
  return result;
}
