import type { Live, Playback, PlayingEvent } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import { playbacksInReach } from "./reach.ts";
import { subtree } from "./subtree.ts";

type Enveloped = Playback & { releaseEnvelopes?(): void };

export function act(action: Live<ReachSettings>, source: PlayingEvent): void {
  const playbacks: Enveloped[] = playbacksInReach(action, source).flatMap(subtree);
  for (const playback of playbacks) playback.releaseEnvelopes?.();
}
