export const OLDEST_VERSION = 125;
export const NEWEST_VERSION = 174;

export const MAX_OBJECTS = 1_000_000;
/** Levels of a music playlist, and groups of a decision tree. */
export const MAX_NESTING = 64;
export const MAX_SUB_TRACKS = 4096;

/** Refuses the whole bank, where `Malformed` loses one object. */
export class OverLimit extends Error {}

export function checkLimit(count: number, limit: number, what: string): number {
  if (count > limit) throw new OverLimit(`has ${count} ${what}, and the limit is ${limit}`);
  return count;
}
