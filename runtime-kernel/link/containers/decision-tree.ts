import { idOf, type NameOrId, type Written } from "../names.ts";
import type { StateGroup, SwitchGroup } from "../records.ts";

export interface DecisionPath<Leaf> {
  /** One value's ID for each group; 0 matches any. */
  readonly keys: readonly number[];
  /** Absent where the path leads to nothing. */
  readonly leaf?: Leaf;
  /** 0 to 100; 50 by default. */
  readonly weight?: number;
  /** 0 to 100; 100 by default. */
  readonly probability?: number;
}

/** Chooses a leaf from the values of several groups. */
export interface DecisionTree<Leaf> {
  readonly groups: readonly (SwitchGroup | StateGroup)[];
  /** Best match first. */
  readonly paths: readonly DecisionPath<Leaf>[];
  /** Draws among all the paths that match, where by default the best is taken. */
  readonly weighted?: boolean;
}

/** Each key is a value's name, or "*" for any. */
export interface WrittenPaths<Leaf> {
  readonly paths: readonly Written<DecisionPath<Leaf>, { keys: readonly NameOrId[] }>[];
}

export function pathsOf<Leaf>({ paths }: WrittenPaths<Leaf>): DecisionPath<Leaf>[] {
  return paths.map((path) => ({
    ...path,
    keys: path.keys.map((key) => (key === "*" ? 0 : idOf(key))),
  }));
}
