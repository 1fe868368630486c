import unit from "#unit/syncs/driven-switch";
import { idOf, type NameOrId, type Written } from "../names.ts";
import type { SwitchGroup, Sync } from "../records.ts";
import { switchGroup } from "./values.ts";

export interface DrivenSwitchSettings {
  readonly id: number;
  readonly parameter: Sync;
  /** Each holds from its x up to the next, and the first also holds below its x. */
  readonly steps: readonly (readonly [x: number, value: number])[];
}

export type DrivenSwitchGroup = SwitchGroup & DrivenSwitchSettings;

type Step = readonly [x: number, value: NameOrId];

export function drivenSwitchGroup(
  written: Written<DrivenSwitchSettings, { steps: readonly Step[] }>,
): SwitchGroup {
  const settings: DrivenSwitchSettings = {
    ...written,
    steps: written.steps.map(([x, value]) => [x, idOf(value)]),
  };
  return { ...switchGroup(settings), unit };
}
