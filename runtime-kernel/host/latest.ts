/** The later of two times, where undefined is now. */
export function latest(first?: number, second?: number): number | undefined {
  return first === undefined || second === undefined ? (first ?? second) : Math.max(first, second);
}
