/**
 * Returns whether the item was there. Voices and events are kept in lists because a set that changes
 * often holds on to what has left it until a full collection, so that each minor one takes milliseconds.
 */
export function removeFrom<Item>(list: Item[], item: Item): boolean {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
  return index >= 0;
}
