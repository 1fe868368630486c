import unit from "#unit/syncs/driven-switch";
import type { Parameter, SwitchGroup } from "../records.ts";
import { switchGroup } from "./values.ts";

export interface DrivenSwitchSettings {
  readonly id: number;
  readonly parameter: Parameter;
  /** Each holds from its x up to the next, and the first also holds below its x. */
  readonly steps: readonly (readonly [x: number, value: number])[];
}

export type DrivenSwitchGroup = SwitchGroup & DrivenSwitchSettings;

export function drivenSwitchGroup(settings: DrivenSwitchSettings): SwitchGroup {
  return { ...switchGroup(settings), unit };
}
