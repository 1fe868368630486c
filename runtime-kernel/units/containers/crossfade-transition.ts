import { BLOCK_FRAMES, Ramp, type Playback } from "../../engine/index.ts";
import type { CrossfadeTransitionSettings } from "../../link/containers/crossfade-transition.ts";
import { framesInAll, framesLeft } from "./frames-left.ts";
import type { Playlist } from "./playlist.ts";
import { watch } from "./watch.ts";

/** The time left is measured before each block, so the fade follows pitch changes and Break. */
export function conduct(playlist: Playlist): void {
  const { playback } = playlist;
  const { equalPower } = playlist.container.transition as Pick<
    CrossfadeTransitionSettings,
    "equalPower"
  >;
  /** The child whose successor has not been arranged yet. */
  let current: Playback | undefined;
  let duration = 0;

  function start(fade: number, waited?: boolean): void {
    duration = playlist.duration();
    playlist.advance((child) => {
      current = child;
      child.fadeIn(fade, equalPower ? "sine" : "linear");
    }, waited);
  }

  watch(playback, () => {
    const outgoing = current;
    if (!outgoing || !playlist.next || playback.stopping) return;
    const left = framesLeft(outgoing);
    if (left - duration >= BLOCK_FRAMES) return;
    const fade = Math.min(duration, Math.floor(framesInAll(outgoing) / 2), left);
    if (left - fade >= BLOCK_FRAMES) return;

    current = undefined;
    playlist.schedule(left - fade, () => {
      if (fade) {
        const ramp = new Ramp(1);
        outgoing.addFade(ramp);
        outgoing.fade(ramp, 0, fade, equalPower ? "reciprocalSine" : "linear");
      }
      start(fade);
    });
  });

  // A child whose length was never known is followed with no fade.
  function childEnded(child: Playback): void {
    if (child !== current || playback.stopping) return;
    current = undefined;
    playlist.schedule(0, () => start(0, child.reason !== "failed"));
  }
  playback.setPlayer({ childEnded, unseekable: true });
  start(0);
}
