import type { StateBinding, SyncPoint } from "../../model/values.ts";
import { entriesOf, type Library } from "./library.ts";

/** One entry of `stateProperties`. `valuesOf` gives what a state adds, in the model's terms. */
export function bindingOf<Case, Key extends string>(
  { syncs }: Library,
  json: { group: string; changeAt?: SyncPoint; cases: Record<string, Case> },
  valuesOf: (given: Case) => StateBinding<Key>["states"][number]["values"],
): StateBinding<Key> {
  const group = syncs.group("state", json.group);
  const states = entriesOf(json.cases).map(([state, given]) => ({
    id: syncs.value(group, state),
    values: valuesOf(given),
  }));
  return { group: group.id, changeAt: json.changeAt ?? "immediate", states };
}
