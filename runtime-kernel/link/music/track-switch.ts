import unit from "#unit/music/track-switch";
import { idOf, type NameOrId, type Written } from "../names.ts";
import type { StateGroup, SwitchGroup } from "../records.ts";
import type { MusicFade, MusicOption, Timing } from "./shapes.ts";

export interface TrackSwitchSettings {
  readonly group: SwitchGroup | StateGroup;
  /** Stands for a value that is unset. */
  readonly defaultValue?: number;
  /** The value that plays each sub-track. */
  readonly values: readonly number[];
  readonly exit: Timing;
  readonly fadeOut?: MusicFade;
  readonly fadeIn?: MusicFade;
}

export function trackSwitch({
  defaultValue,
  values,
  ...rest
}: Written<
  TrackSwitchSettings,
  { defaultValue?: NameOrId; values: readonly NameOrId[] }
>): MusicOption {
  const settings: TrackSwitchSettings = {
    ...rest,
    ...(defaultValue && { defaultValue: idOf(defaultValue) }),
    values: values.map(idOf),
  };
  return { kind: "trackSwitch", unit, ...settings };
}
