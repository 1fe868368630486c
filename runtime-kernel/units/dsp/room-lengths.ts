// The lengths of RoomVerb's delays, in frames. Wwise's hidden settings give the ranges. The rest was
// fitted to its output, where these lengths are right to the frame.

/** The mean line, at no density and at full. */
const SPARSEST_SECONDS = 0.008;
const DENSEST_SECONDS = 0.05;
/** The shortest line over the mean, at no room shape and at full. */
const LEAST_SHAPE = 0.1;
const MOST_SHAPE = 0.8;
const LINE_SCATTER = 0.02;
const LINE_SEED = 7032007;
/** The units' inputs are spread over this time, before each gap is scattered. */
const ENTRY_SECONDS = 0.1;
const ENTRY_SCATTER = 0.5;
const ENTRY_SEED = 29101977;

/** The four lines of each unit, shortest first. `density` and `shape` are from 0 to 1. */
export function lineLengths(
  sampleRate: number,
  units: number,
  density: number,
  shape: number,
): number[][] {
  const mean = sampleRate * (SPARSEST_SECONDS + (DENSEST_SECONDS - SPARSEST_SECONDS) * density);
  const shortest = mean * (LEAST_SHAPE + (MOST_SHAPE - LEAST_SHAPE) * shape);
  const step = (2 * (mean - shortest)) / (4 * units - 1);
  const random = generator(LINE_SEED);
  let previous = 0;
  const lengths = Array.from({ length: 4 * units }, (_, line) =>
    Math.floor((shortest + step * line) * (1 + LINE_SCATTER * random())),
  )
    .sort((a, b) => a - b)
    .map((frames) => {
      const length = nextLength(frames);
      return (previous = length === previous ? nextLength(length + 1) : length);
    });
  return Array.from({ length: units }, (_, unit) =>
    lengths.filter((_, line) => line % units === unit),
  );
}

/** How long the input takes to reach each unit. */
export function entryDelays(sampleRate: number, units: number): number[] {
  const gap = (sampleRate * ENTRY_SECONDS) / units;
  const random = generator(ENTRY_SEED);
  let delay = 0;
  return Array.from(
    { length: units },
    () => (delay += Math.floor(gap * (1 + ENTRY_SCATTER * random()))),
  );
}

/** Uniform in [0, 1). */
export function generator(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 196314165) + 907633515) >>> 0) / 2 ** 32;
}

/** The first odd prime from `frames` on. With `orSquare`, a prime's square counts too. */
export function nextLength(frames: number, orSquare: boolean = true): number {
  for (let length = frames | 1; ; length += 2) {
    let divisor = 3;
    while (divisor * divisor < length && length % divisor) divisor += 2;
    if (divisor * divisor > length || (orSquare && divisor * divisor === length)) return length;
  }
}
