/** A tail has ended once it is this far below the input that caused it: −90 dB. */
const TAIL_FLOOR = 3e-5;
/** Delays are rounded to frames, which at the lowest rate, 8 kHz, are this long. */
export const LONGEST_FRAME = 1 / 8000;

/** How long a feedback loop sounds for, when amplified by `gain`; null if it never dies away. */
export function loopSeconds(delay: number, feedback: number, gain: number): number | null {
  if (gain === 0) return 0;
  if (feedback >= 1) return null;
  // A steady input builds up to 1 / (1 − feedback) first.
  const decibels = Math.max(0, decibelsOf(gain / (1 - feedback) / TAIL_FLOOR));
  return (delay + LONGEST_FRAME) * (1 + Math.ceil(decibels / -decibelsOf(feedback)));
}

/** Wwise's lowest level is silence. */
export function gainOf(decibels: number): number {
  return decibels > -96 ? 10 ** (decibels / 20) : 0;
}

function decibelsOf(gain: number): number {
  return 20 * Math.log10(gain);
}
