import unit from "#unit/containers/first-only-switch";
import type { Node } from "../records.ts";
import { switchSettings, type SwitchSettings, type WrittenSwitch } from "./switch.ts";

export interface FirstOnlySettings extends SwitchSettings {
  /** The IDs of the children that play only when the value has changed since the last play. */
  readonly firstOnly?: readonly number[];
}

export type WrittenFirstOnly = WrittenSwitch & { readonly firstOnly?: readonly Node[] };

export function firstOnlySettings({ firstOnly, ...rest }: WrittenFirstOnly): FirstOnlySettings {
  return {
    ...switchSettings(rest),
    ...(firstOnly && { firstOnly: firstOnly.map(({ id }) => id) }),
  };
}

export function firstOnlySwitch(settings: WrittenFirstOnly): Node {
  return { kind: "node", unit, ...firstOnlySettings(settings) };
}
