/** Within a slice, positions are whole numbers with this many bits of fraction. */
export const FRACTION_BITS = 20;
/** The length of the usual kernel, in frames of media. */
const NARROW_TAPS = 8;
/** Up to this step, what media holds below 20 kHz folds back above 19 kHz, or not at all. */
const HIGHEST_NARROW_STEP = 1.25;
/** Past that, a kernel is this many frames of output long, so nothing folds back below 16 kHz. */
const WIDE_FRAMES = 12;
const MOST_TAPS = 96;
/** The most frames that a kernel reads to either side of a position. */
export const KERNEL_REACH = MOST_TAPS / 2;
const PHASE_BITS = 10;
/** Higher is cleaner on low tones, and less so near the top. */
const WINDOW_STEEPNESS = 6.5;

/** The weights by which a resampler sums the frames round a position. */
export interface Kernel {
  /** A multiple of 4. The position lies between the middle two. */
  readonly taps: number;
  /** A fraction, shifted right by this, is the number of its row. */
  readonly shift: number;
  /** As a fraction. */
  readonly halfRow: number;
  /** Rows of `taps`, each of which adds up to 1. */
  readonly weights: Float32Array;
}

/** One side of a windowed sinc that is `frames` long, finely sampled. */
function shapeOf(frames: number): Float32Array {
  const points = frames << PHASE_BITS;
  return new Float32Array(points + 1).map((_, at) => {
    const share = at / points;
    const angle = (Math.PI * share * frames) / 2;
    const window = Math.exp(WINDOW_STEEPNESS * (Math.sqrt(1 - share * share) - 1));
    return at ? (window * Math.sin(angle)) / angle : 1;
  });
}

function stretched(shape: Float32Array, taps: number): Kernel {
  // A longer kernel is smoother, so needs fewer rows.
  const bits = PHASE_BITS - (Math.log2(taps / WIDE_FRAMES) | 0);
  const rows = 1 << bits;
  const weights = new Float32Array(taps * rows);
  const scale = (2 * (shape.length - 1)) / taps;
  for (let row = 0; row < rows; row++) {
    const centre = taps / 2 - 1 + row / rows;
    let sum = 0;
    for (let tap = 0; tap < taps; tap++) {
      sum += weights[row * taps + tap] = shape[(Math.abs(tap - centre) * scale + 0.5) | 0];
    }
    for (let tap = 0; tap < taps; tap++) weights[row * taps + tap] /= sum;
  }
  const shift = FRACTION_BITS - bits;
  return { taps, shift, halfRow: 1 << (shift - 1), weights };
}

// The slow work is done before any block can wait for it. Kernels never change, so engines share them.
const NARROW = stretched(shapeOf(NARROW_TAPS), NARROW_TAPS);
const WIDE_SHAPE = shapeOf(WIDE_FRAMES);
const wideByTaps: Kernel[] = [];

/** The frames of media for each of output, with `FRACTION_BITS`. */
export function strideOf(step: number): number {
  return Math.floor(step * (1 << FRACTION_BITS) + 0.5);
}

/**
 * A fraction of a frame, put half a row ahead so that cutting it down to its row rounds it. It is
 * short enough for V8 always to inline, and so not to allocate the fraction.
 */
export function phaseOf(fraction: number, kernel: Kernel): number {
  return ((fraction * (1 << FRACTION_BITS)) | 0) + kernel.halfRow;
}

export function kernelFor(stride: number): Kernel {
  const step = stride / (1 << FRACTION_BITS);
  if (step <= HIGHEST_NARROW_STEP) return NARROW;
  const taps = Math.min(4 * Math.ceil(step * (WIDE_FRAMES / 4)), MOST_TAPS);
  return (wideByTaps[taps] ??= stretched(WIDE_SHAPE, taps));
}
