import unit from "#unit/actions/set-property";
import type { Action, Randomised } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

/** `mute` is a level apart from `volume`, so that Unmute restores whatever was set. */
export type OffsetProperty = "volume" | "pitch" | "lowPass" | "highPass" | "busVolume" | "mute";

export interface PropertySettings extends ReachSettings {
  readonly property: OffsetProperty;
  /** What to add to the authored value. Leave it out to reset. */
  readonly value?: Randomised;
  /** `value` adds to the present offset, and does not replace it. */
  readonly relative?: boolean;
}

export function setProperty(settings: PropertySettings): Action {
  return { unit, ...settings };
}

/** Far enough below the floor of -200 dB that no boost elsewhere can be heard through it. */
const MUTED_DECIBELS = -1000;

export function mute(settings: ReachSettings): Action {
  return setProperty({ property: "mute", value: MUTED_DECIBELS, ...settings });
}

export function unmute(settings: ReachSettings): Action {
  return setProperty({ property: "mute", ...settings });
}
