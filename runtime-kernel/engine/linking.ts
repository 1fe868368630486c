// A bundler plug-in answers these two calls as it links a game (`compiler/linking/`).

/**
 * Code that no first sound can need. With a plug-in it comes in the engine's second file, and until
 * then the result is empty. A game whose scripts spell one of `_unless` has it in the first file.
 * Call it only as the value of a constant at the top level.
 */
export function fromRest<Parts extends object>(parts: Parts, ..._unless: string[]): Partial<Parts> {
  return parts;
}

/**
 * Whether the game or one of its units ever gives a property with one of these names a value. Only a
 * plug-in can know that none does, and it then drops what the answer guards.
 */
export function anyGiven(..._names: string[]): boolean {
  return true;
}

/** Whether the engine checks its own workings. A plug-in's production build gives nothing this name. */
export const CHECKS_ITSELF: boolean = anyGiven("checksItself");
