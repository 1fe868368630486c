import type { Live, Subject } from "../../engine/index.ts";
import type { StateValuesSettings } from "../../link/syncs/states.ts";
import { progressOf, stateOf, transitionOf } from "../syncs/state-transitions.ts";
import { accumulate } from "./accumulate.ts";
import { statesEnabled } from "./state-switch.ts";

export function modify(
  { group, values, accumulation, owner, jumps }: Live<StateValuesSettings>,
  value: number,
  { engine }: Subject,
): number {
  if (owner && !statesEnabled(engine, owner)) return value;
  const neutral = accumulation === "multiply" ? 1 : 0;
  let y = values[stateOf(engine, group.key)] ?? neutral;

  const transition = !jumps && transitionOf(engine, group.key);
  if (transition) {
    let from = 0;
    for (const entry of transition.from) from += entry[1] * (values[entry[0]] ?? neutral);
    y += (from - y) * (1 - progressOf(engine, transition));
  }
  return accumulate(accumulation, value, y);
}
