import unit from "#unit/actions/set-group";
import type { Action, ActionSettings, StateGroup, SwitchGroup } from "../records.ts";

export interface GroupSettings extends ActionSettings {
  readonly group: StateGroup | SwitchGroup;
  readonly value: number;
}

/** Set State, or Set Switch on the emitter that posted. */
export function setGroup(settings: GroupSettings): Action {
  return { unit, ...settings };
}
