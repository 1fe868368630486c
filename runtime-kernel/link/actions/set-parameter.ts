import unit from "#unit/actions/set-parameter";
import type { Action, ActionSettings, Parameter, Randomised } from "../records.ts";

export interface GameParameterSettings extends ActionSettings {
  readonly parameter: Parameter;
  /** Leave it out to reset. */
  readonly value?: Randomised;
  readonly relative?: boolean;
  readonly bypassesRamp?: boolean;
  readonly global?: boolean;
}

export function setGameParameter(settings: GameParameterSettings): Action {
  return { unit, ...settings };
}
