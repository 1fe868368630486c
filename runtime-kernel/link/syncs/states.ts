import unit from "#unit/modifiers/state";
import { byId, type ByName, type Written } from "../names.ts";
import type { Modifier, StateGroup, Target } from "../records.ts";

export interface TransitionSettings {
  /** In seconds. */
  readonly defaultTransition?: number;
  readonly transitions?: readonly (readonly [from: number, to: number, seconds: number])[];
}

export type BlendedStateGroup = StateGroup & TransitionSettings;

export interface StateValuesSettings {
  readonly property: string;
  readonly group: StateGroup;
  /** By state ID. Any other state leaves the property as it is. */
  readonly values: Readonly<Record<number, number>>;
  /** Added by default. */
  readonly accumulation?: "multiply" | "max";
  /** The property is on or off, so it takes no part in transitions. */
  readonly jumps?: boolean;
  /** The node or bus whose states an action can disable. */
  readonly owner?: Target;
}

export function stateValues(
  written: Written<StateValuesSettings, { values: ByName<number> }>,
): Modifier {
  const settings: StateValuesSettings = { ...written, values: byId(written.values) };
  return { unit, ...settings };
}
