import unit from "#unit/actions/enable-states";
import type { Action, ActionSettings, Target } from "../records.ts";

export interface EnableStatesSettings extends ActionSettings {
  readonly target: Target;
  readonly enabled: boolean;
}

export function enableStates(settings: EnableStatesSettings): Action {
  return { unit, ...settings };
}
