/** The index for a step. Running backwards does not repeat the item at either end. */
export function indexAt(step: number, count: number, reverses: boolean | undefined): number {
  const period = reverses && count > 1 ? 2 * count - 2 : count;
  const index = step % period;
  return index < count ? index : period - index;
}
