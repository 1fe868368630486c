import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { SeekSettings } from "../../link/actions/seek.ts";
import { playbacksInReach } from "./reach.ts";
import { seekPlayback } from "./seeking.ts";

export function act(action: Live<SeekSettings>, source: PlayingEvent): void {
  const seek = { ...action, position: Math.max(source.engine.draw(action.position), 0) };
  for (const playback of playbacksInReach(action, source)) seekPlayback(playback, seek);
}
