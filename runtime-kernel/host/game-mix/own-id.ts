let lastId = 0;

/** An ID for a bus or a sound of the game's own. Wwise IDs are never negative. */
export function ownId(): number {
  return --lastId;
}
