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
  /** A bundler plug-in has put it in the engine's first file, so it has no text and no needs. */
  readonly linked?: true;
  /** Or in this one of its late files. */
  readonly part?: string;
  /** Among linked units, one that is still text brings its own way into a context. */
  readonly addTo?: (context: never) => Promise<void>;
  /** Brings that file to a session's engine, unless it is there or on its way. */
  readonly fetchCode?: (session: never, unit: UnitCode) => Promise<unknown>;
}

/** What has a unit's place in the registry until its file has been evaluated, and is filled by it. */
export interface StandIn {
  /** All the units of the file share this. */
  readonly awaited?: { readonly part: string; failed?: boolean };
}

export function placeOf({ name }: UnitCode): string {
  return `(globalThis["${name.split(".")[0]}"]??={})["${name}"]`;
}

/** Evaluating this fills the unit's place in the registry, once. */
export function scriptOf(unit: UnitCode): string {
  const { needs, text } = unit;
  return needs ? `${placeOf(unit)}??=(${text})({},${needs.map(placeOf)});` : text!;
}
