import type { State, Switch, Sync } from "../../link/records.ts";
import { check } from "../checks.ts";

/** All the values of one group, such as `States.alert`. */
export type Group<Value> = Readonly<Record<string, Value>>;

export function checkedGroup(
  call: string,
  values: Group<State | Switch>,
  kind: "state" | "switch",
): Sync {
  const first = Object.values(values ?? {})[0];
  const expects = `a whole group from the generated ${kind === "state" ? "States" : "Switches"}`;
  check(call, "group", values, { expects, isType: () => first?.kind === kind });
  return first.group;
}
