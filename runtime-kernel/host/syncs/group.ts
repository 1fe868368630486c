import type { State, Switch, Sync } from "../../link/records.ts";

/** All the values of one group, such as `States.alert`. */
export type Group<Value> = Readonly<Record<string, Value>>;

export function syncOf(values: Group<State | Switch>): Sync {
  const group = Object.values(values ?? {})[0]?.group;
  if (!group) throw new TypeError("Expected a whole group from the generated States or Switches.");
  return group;
}
