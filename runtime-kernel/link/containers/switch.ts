import unit from "#unit/containers/switch";
import type { Node, NodeSettings, StateGroup, SwitchGroup } from "../records.ts";

export interface SwitchSettings extends NodeSettings {
  readonly group: SwitchGroup | StateGroup;
  /** Stands for a value that is unset or has no case. */
  readonly defaultValue?: number;
  /** What plays for each value's ID. */
  readonly cases: Readonly<Record<number, readonly Node[]>>;
}

export function switchContainer(settings: SwitchSettings): Node {
  return { kind: "node", unit, ...settings };
}
