import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";

/** The group's value, or the default if it is unset or has no case. */
export function caseOf(container: Live<SwitchSettings>, playback: Playback): number {
  const { cases, group, defaultValue = 0 } = container;
  const value = playback.engine.read(group, playback);
  return cases[value] ? value : defaultValue;
}

export function choose(container: Live<SwitchSettings>, playback: Playback): readonly NodeRecord[] {
  return container.cases[caseOf(container, playback)] ?? [];
}

export function play(container: Live<SwitchSettings>, playback: Playback): void {
  for (const child of choose(container, playback)) playback.play(child);
}
