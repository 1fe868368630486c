import unit from "#unit/syncs/state-transitions";
import type { StateGroup } from "../records.ts";
import type { TransitionSettings } from "./states.ts";
import { stateGroup } from "./values.ts";

/** A state group whose properties take time to change. */
export function blendedStateGroup(
  settings: TransitionSettings & { readonly id: number },
): StateGroup {
  return { ...stateGroup(settings), unit };
}
