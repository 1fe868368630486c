import { CUTOFF, SINC_REACH } from "../sinc.ts";
import type { TwinLoops } from "../workspace.ts";
import simd from "./convolution.simd.ts";
import { plainTapLoops, type TapLoops } from "./taps.ts";

/**
 * A spectrum is `size` real parts and then as many imaginary ones. So are the `period` turns of a
 * pass, which repeat. See `FoldedFft`.
 */
export interface ConvolutionLoops extends TapLoops {
  add(from: number, to: number, frames: number): void;
  /** Turns each number of the second half, and interleaves its sum and difference with the first. */
  forwardPass(
    real: number,
    imaginary: number,
    to: number,
    size: number,
    turns: number,
    period: number,
  ): void;
  /** Undoes a forward pass, but for a factor of 2. */
  inversePass(from: number, to: number, size: number, turns: number, period: number): void;
  multiplyAdd(first: number, second: number, sum: number, size: number): void;
  /**
   * Resamples taps with the kernel of `sincTable`, which would be slow to make as an effect starts.
   * The two `numbers` are where the first tap is in `window`, and the step to each next.
   */
  resample(window: number, numbers: number, to: number, count: number): void;
}

function resample(
  floats: Float32Array,
  window: number,
  numbers: number,
  to: number,
  count: number,
): void {
  const step = floats[numbers + 1];
  const widening = Math.max(1, step);
  const reach = SINC_REACH * widening;
  // The kernel's wave and its taper each turn by a fixed angle from one sample to the next.
  const waveAngle = (2 * Math.PI * CUTOFF) / widening;
  const taperAngle = Math.PI / reach;
  const waveTurn = 2 * Math.cos(waveAngle);
  const taperTurn = 2 * Math.cos(taperAngle);
  for (let tap = 0; tap < count; tap++) {
    const center = floats[numbers] + tap * step;
    let near = Math.ceil(center - reach) | 0;
    let distance = near - center;
    let wave = Math.sin(distance * waveAngle);
    let lastWave = Math.sin((distance - 1) * waveAngle);
    let taper = Math.cos(distance * taperAngle);
    let lastTaper = Math.cos((distance - 1) * taperAngle);
    let sum = 0;
    for (; distance < reach; near++, distance++) {
      const sinc = Math.abs(distance) < 1e-5 ? waveAngle : wave / distance;
      sum += floats[window + near] * sinc * (0.34 + taper * (0.5 + 0.16 * taper));
      const nextWave = wave * waveTurn - lastWave;
      const nextTaper = taper * taperTurn - lastTaper;
      lastWave = wave;
      lastTaper = taper;
      wave = nextWave;
      taper = nextTaper;
    }
    floats[to + tap] = (sum * step) / Math.PI;
  }
}

function plain(floats: Float32Array, integers: Int32Array): ConvolutionLoops {
  return {
    ...plainTapLoops(floats, integers),
    resample: (window, numbers, to, count) => resample(floats, window, numbers, to, count),
    add(from, to, frames): void {
      for (let i = 0; i < frames; i++) floats[to + i] += floats[from + i];
    },
    forwardPass(real, imaginary, to, size, turns, period): void {
      const half = size >> 1;
      for (let i = 0; i < half; i++, to += 2) {
        const turn = turns + (i & (period - 1));
        const cosine = floats[turn];
        const sine = floats[turn + period];
        const lowReal = floats[real + i];
        const lowImaginary = floats[imaginary + i];
        const highReal = floats[real + half + i];
        const highImaginary = floats[imaginary + half + i];
        const turnedReal = highReal * cosine - highImaginary * sine;
        const turnedImaginary = highReal * sine + highImaginary * cosine;
        floats[to] = lowReal + turnedReal;
        floats[to + 1] = lowReal - turnedReal;
        floats[to + size] = lowImaginary + turnedImaginary;
        floats[to + size + 1] = lowImaginary - turnedImaginary;
      }
    },
    inversePass(from, to, size, turns, period): void {
      const half = size >> 1;
      for (let i = 0; i < half; i++, from += 2) {
        const turn = turns + (i & (period - 1));
        const cosine = floats[turn];
        const sine = floats[turn + period];
        const evenReal = floats[from];
        const oddReal = floats[from + 1];
        const evenImaginary = floats[from + size];
        const oddImaginary = floats[from + size + 1];
        const real = evenReal - oddReal;
        const imaginary = evenImaginary - oddImaginary;
        floats[to + i] = evenReal + oddReal;
        floats[to + size + i] = evenImaginary + oddImaginary;
        floats[to + half + i] = real * cosine + imaginary * sine;
        floats[to + size + half + i] = imaginary * cosine - real * sine;
      }
    },
    multiplyAdd(first, second, sum, size): void {
      for (const end = sum + size; sum < end; first++, second++, sum++) {
        const firstReal = floats[first];
        const firstImaginary = floats[first + size];
        const secondReal = floats[second];
        const secondImaginary = floats[second + size];
        floats[sum] += firstReal * secondReal - firstImaginary * secondImaginary;
        floats[sum + size] += firstReal * secondImaginary + firstImaginary * secondReal;
      }
    },
  };
}

export const CONVOLUTION_LOOPS: TwinLoops<ConvolutionLoops> = { simd, plain };
