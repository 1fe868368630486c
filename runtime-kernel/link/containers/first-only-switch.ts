import unit from "#unit/containers/first-only-switch";
import type { Node } from "../records.ts";
import type { SwitchSettings } from "./switch.ts";

export interface FirstOnlySettings extends SwitchSettings {
  /** The IDs of the children that play only when the value has changed since the last play. */
  readonly firstOnly?: readonly number[];
}

export function firstOnlySwitch(settings: FirstOnlySettings): Node {
  return { kind: "node", unit, ...settings };
}
