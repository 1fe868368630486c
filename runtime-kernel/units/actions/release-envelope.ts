import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import { releaseEnvelopes } from "../modulators/release.ts";
import { playbacksInReach } from "./reach.ts";
import { subtree } from "./subtree.ts";

export function act(action: Live<ReachSettings>, source: PlayingEvent): void {
  playbacksInReach(action, source).flatMap(subtree).forEach(releaseEnvelopes);
}
