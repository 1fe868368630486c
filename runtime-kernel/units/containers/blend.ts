import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { BlendSettings } from "../../link/containers/blend.ts";

export function choose({ children }: Live<BlendSettings>): readonly NodeRecord[] {
  return children;
}

export function play({ children }: Live<BlendSettings>, playback: Playback): void {
  for (const child of children) playback.play(child);
}
