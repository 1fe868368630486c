/** Dynamics work in nepers, so that a level is one `log` and a gain one `exp`. */
export const NEPERS_PER_DECIBEL = Math.LN10 / 20;

/** An excess over a threshold that is smaller than this, in nepers, is none. */
export const NO_EXCESS = 1e-9;

/** The share of the way that a follower moves in a frame, to go from 10% to 90% in `seconds`. */
export function followRate(seconds: number, sampleRate: number): number {
  return seconds > 0 ? 1 - Math.exp(-2.2 / (seconds * sampleRate)) : 1;
}
