import { Voice, type Live, type NodeRecord, type Playback } from "../../engine/index.ts";
import type { TrackedBlendSettings } from "../../link/containers/tracked-blend.ts";

type Blend = Live<TrackedBlendSettings>;

/** Starts a child, with its tracks' modifiers reaching each of its voices as a scope's would. */
export function playOnTracks(
  { id, tracks }: Blend,
  playback: Playback,
  node: NodeRecord,
): Playback {
  const modifiers = tracks?.[node.id];
  const holder = { kind: "blendTracks", id, modifiers };
  function beginning(voice: Playback): void {
    if (voice instanceof Voice) voice.holders.splice(1, 0, holder);
  }
  return playback.play(node, (child) => modifiers && child.observe({ beginning }));
}

export function play(container: Blend, playback: Playback): void {
  for (const child of container.children) playOnTracks(container, playback, child);
}
