/** The kernel reaches this many samples to each side. */
export const SINC_REACH = 16;
const POINTS_PER_SAMPLE = 64;
const POINTS = SINC_REACH * POINTS_PER_SAMPLE;
/** As a fraction of the sample rate: the stop band then starts at Nyquist. */
export const CUTOFF = 0.42;

/** One side of a Blackman-windowed low-pass with unit area. */
export function sincTable(): Float64Array {
  const table = new Float64Array(POINTS + 1);
  table[0] = 2 * CUTOFF;
  for (let point = 1; point < POINTS; point++) {
    const angle = (Math.PI * point) / POINTS_PER_SAMPLE;
    const window =
      0.42 + 0.5 * Math.cos(angle / SINC_REACH) + 0.08 * Math.cos((2 * angle) / SINC_REACH);
    table[point] = (window * Math.sin(2 * CUTOFF * angle)) / angle;
  }
  return table;
}

/** The area under a table from each point outwards. */
export function areaBeyond(table: Float64Array): Float64Array {
  const area = new Float64Array(POINTS + 1);
  for (let point = POINTS - 1; point >= 0; point--) {
    area[point] = area[point + 1] + (table[point] + table[point + 1]) / (2 * POINTS_PER_SAMPLE);
  }
  return area;
}

/** A table's value at `distance` samples from the centre, on either side. */
export function lookUp(table: Float64Array, distance: number): number {
  const position = Math.abs(distance) * POINTS_PER_SAMPLE;
  if (position >= POINTS) return 0;
  const point = position | 0;
  return table[point] + (table[point + 1] - table[point]) * (position - point);
}
