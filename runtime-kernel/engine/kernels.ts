/** Within a slice, positions are whole numbers with this many bits of fraction. */
export const FRACTION_BITS = 20;
/** The length of the shortest kernel, in frames of media. */
const TAPS = 12;
/** Up to this step, all that media holds below 20 kHz folds back above 19 kHz, or not at all. */
const HIGHEST_NARROW_STEP = 1.25;
const WIDEST_STRETCH = 8;
/** The most frames that a kernel reads to either side of a position. */
export const KERNEL_REACH = (TAPS * WIDEST_STRETCH) / 2;
const PHASE_BITS = 10;
/** Higher is cleaner on low tones, and less so near the top. */
const WINDOW_STEEPNESS = 6.5;

/** One side of a windowed sinc, finely sampled. */
const SHAPE = new Float32Array((TAPS << PHASE_BITS) + 1).map((_, at, { length }) => {
  const share = at / (length - 1);
  const angle = (Math.PI * share * TAPS) / 2;
  const window = Math.exp(WINDOW_STEEPNESS * (Math.sqrt(1 - share * share) - 1));
  return at ? (window * Math.sin(angle)) / angle : 1;
});

/** The weights by which a resampler sums the frames round a position. */
export interface Kernel {
  /** A multiple of 4. The position lies between the middle two. */
  readonly taps: number;
  /** A fraction, shifted right by this, is the number of its row. */
  readonly shift: number;
  /** Rows of `taps`, each of which adds up to 1. */
  readonly weights: Float32Array;
}

/** By their taps. They never change, so engines share them. */
const kernels: Kernel[] = [];

function createKernel(taps: number): Kernel {
  // A stretched kernel is smoother, so needs fewer rows.
  const bits = PHASE_BITS - Math.floor(Math.log2(taps / TAPS));
  const rows = 1 << bits;
  const weights = new Float32Array(taps * rows);
  const scale = (2 * (SHAPE.length - 1)) / taps;
  for (let row = 0; row < rows; row++) {
    const centre = taps / 2 - 1 + row / rows;
    let sum = 0;
    for (let tap = 0; tap < taps; tap++) {
      sum += weights[row * taps + tap] = SHAPE[Math.round(Math.abs(tap - centre) * scale)];
    }
    for (let tap = 0; tap < taps; tap++) weights[row * taps + tap] /= sum;
  }
  return { taps, shift: FRACTION_BITS - bits, weights };
}

/** For media that is read faster than it is put out, the kernel stretches so that nothing aliases. */
export function kernelFor(stride: number): Kernel {
  const step = stride / 2 ** FRACTION_BITS;
  const stretch = step > HIGHEST_NARROW_STEP ? Math.min(step, WIDEST_STRETCH) : 1;
  const taps = 4 * Math.ceil((stretch * TAPS) / 4);
  return (kernels[taps] ??= createKernel(taps));
}

// Nearly every game needs the shortest, so it is made before any block can wait for it.
kernelFor(0);
