import unit from "#unit/containers/continuous-switch";
import type { Node } from "../records.ts";
import { byChildId, type ByChild } from "./by-child.ts";
import type { LastingSettings } from "./continuous.ts";
import {
  firstOnlySettings,
  type FirstOnlySettings,
  type WrittenFirstOnly,
} from "./first-only-switch.ts";

/** What a child does when the value changes. Fades are seconds. */
export interface SwitchChange {
  /** It keeps running if the new value plays it too. */
  readonly continues?: boolean;
  /** It finishes what it is sounding, and is not stopped. */
  readonly playsToEnd?: boolean;
  readonly fadeIn?: number;
  readonly fadeOut?: number;
}

export interface ContinuousSwitchSettings extends FirstOnlySettings, Pick<LastingSettings, "bus"> {
  /** By child ID. */
  readonly onChange?: Readonly<Record<number, SwitchChange>>;
}

export function continuousSwitch({
  onChange,
  ...rest
}: WrittenFirstOnly & Pick<LastingSettings, "bus"> & { onChange?: ByChild<SwitchChange> }): Node {
  const settings: ContinuousSwitchSettings = {
    ...firstOnlySettings(rest),
    ...(onChange && { onChange: byChildId(onChange) }),
  };
  return { kind: "node", unit, ...settings };
}
