import unit from "#unit/actions/set-group";
import { idOf, type NameOrId, type Written } from "../names.ts";
import type { Action, ActionSettings, StateGroup, SwitchGroup } from "../records.ts";

export interface GroupSettings extends ActionSettings {
  readonly group: StateGroup | SwitchGroup;
  readonly value: number;
}

/** Set State, or Set Switch on the emitter that posted. */
export function setGroup(written: Written<GroupSettings, { value: NameOrId }>): Action {
  const settings: GroupSettings = { ...written, value: idOf(written.value) };
  return { unit, ...settings };
}
