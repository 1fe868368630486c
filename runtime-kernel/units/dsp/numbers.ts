/** A tail has ended once it is this far below the input that caused it: −90 dB. @inferred */
export const TAIL_FLOOR = 3e-5;

/** NaN gives `min`. Every branch does arithmetic, or the JIT would box the result on the heap. */
export function clamp(value: number, min: number, max: number): number {
  return value > min ? Math.min(value, max) : Math.min(min, max);
}

/** The gain for a level in dB, kept to its range. Wwise's lowest level is silence. */
export function levelToGain(decibels: number, min: number, max: number): number {
  const level = clamp(decibels, min, max);
  return level > -96 ? 10 ** (level / 20) : 0;
}

export const FLUSH_BELOW = 1e-20;
/** Added to a dying value, this keeps it from turning denormal, and a flush removes it. */
export const BELOW_FLUSH = 1e-30;
/** Far below hearing, and far above the denormal numbers that a dying tail would slow down in. */
export const DENORMAL_GUARD = 1e-20;

/** Zeroes a dying value long before it is denormal, where arithmetic is many times slower. */
export function flush(value: number): number {
  return Math.abs(value) < FLUSH_BELOW ? 0 : value;
}

/** A choice is its name as authored, and its index when an RTPC or a state drives it. */
export function choose<Name>(value: Name | number, names: readonly Name[]): Name {
  return typeof value === "number" ? names[Math.round(clamp(value, 0, names.length - 1))] : value;
}

/** A switch is a boolean as authored, and a number when an RTPC or a state drives it. */
export function isOn(value: boolean | number | undefined): boolean {
  return Number(value) > 0;
}
