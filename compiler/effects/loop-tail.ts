/** Delays are rounded to frames, which at the lowest rate, 8 kHz, are this long. */
export const LONGEST_FRAME = 1 / 8000;
/** What a delay line can gain by being rounded up to a multiple of 4 frames. */
export const LINE_ROUNDING = 3 * LONGEST_FRAME;

/** How long a feedback loop takes to fall by 60 dB, and at least one trip; null if it never does. */
export function loopSeconds(delay: number, feedback: number): number | null {
  if (feedback >= 1) return null;
  return (delay + LINE_ROUNDING) * Math.max(1, -3 / Math.log10(feedback)) + LONGEST_FRAME;
}

/** Wwise's lowest level is silence. */
export function gainOf(decibels: number): number {
  return decibels > -96 ? 10 ** (decibels / 20) : 0;
}
