import type { Live, Playback } from "../../engine/index.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";

export function play(container: Live<SwitchSettings>, playback: Playback): void {
  const { cases, group, defaultValue = 0 } = container;
  const children = cases[playback.engine.read(group, playback)] ?? cases[defaultValue] ?? [];
  for (const child of children) playback.play(child);
}
