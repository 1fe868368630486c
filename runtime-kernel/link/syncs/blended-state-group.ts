import unit from "#unit/syncs/state-transitions";
import { idOf, type NameOrId, type Written } from "../names.ts";
import type { StateGroup } from "../records.ts";
import type { TransitionSettings } from "./states.ts";
import { stateGroup } from "./values.ts";

type Transition = readonly [from: NameOrId, to: NameOrId, seconds: number];

/** A state group whose properties take time to change. */
export function blendedStateGroup({
  transitions,
  ...rest
}: Written<TransitionSettings, { id: number; transitions?: readonly Transition[] }>): StateGroup {
  const settings: TransitionSettings & { id: number } = {
    ...rest,
    ...(transitions && {
      transitions: transitions.map(([from, to, seconds]) => [idOf(from), idOf(to), seconds]),
    }),
  };
  return { ...stateGroup(settings), unit };
}
