/** Audio-thread code as the game thread holds it. The package's build makes one for each unit. */
export interface UnitCode {
  readonly kind: "unit";
  /** The name of the audio thread's registry, a dot, and more. All of it is its key there. */
  readonly name: string;
  /**
   * The source of a function that takes an object and the exports of its `needs`, and returns the
   * object with its own exports. Under the `bankroll-files` condition there is none.
   */
  readonly text?: string;
  /** Units that must be evaluated before it. If absent, `text` is a script that registers it. */
  readonly needs?: readonly UnitCode[];
}

function placeOf({ name }: UnitCode): string {
  return `(globalThis["${name.split(".")[0]}"]??={})["${name}"]`;
}

/** Evaluating this fills the unit's place in the registry, once. */
export function scriptOf(unit: UnitCode): string {
  const { needs, text } = unit;
  return needs ? `${placeOf(unit)}??=(${text})({},${needs.map(placeOf)});` : text!;
}
