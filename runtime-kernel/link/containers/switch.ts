import unit from "#unit/containers/switch";
import { byId, idOf, type ByName, type NameOrId, type Written } from "../names.ts";
import type { Node, NodeSettings, StateGroup, SwitchGroup } from "../records.ts";

export interface SwitchSettings extends NodeSettings {
  readonly group: SwitchGroup | StateGroup;
  /** Stands for a value that is unset or has no case. */
  readonly defaultValue?: number;
  /** What plays for each value's ID. */
  readonly cases: Readonly<Record<number, readonly Node[]>>;
}

export type WrittenSwitch = Written<
  SwitchSettings,
  { defaultValue?: NameOrId; cases: ByName<readonly Node[]> }
>;

export function switchSettings({ defaultValue, cases, ...rest }: WrittenSwitch): SwitchSettings {
  return { ...rest, ...(defaultValue && { defaultValue: idOf(defaultValue) }), cases: byId(cases) };
}

export function switchContainer(settings: WrittenSwitch): Node {
  return { kind: "node", unit, ...switchSettings(settings) };
}
