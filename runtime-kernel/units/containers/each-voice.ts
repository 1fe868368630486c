import { Voice, type Playback } from "../../engine/index.ts";

/** Visits every voice that is started under a playback from now on, before the voice begins. */
export function eachVoice(playback: Playback, visit: (voice: Voice) => void): void {
  if (playback instanceof Voice) return visit(playback);
  const play = playback.play.bind(playback);
  playback.play = (node, prepare): Playback =>
    play(node, (child) => {
      eachVoice(child, visit);
      prepare?.(child);
    });
}
