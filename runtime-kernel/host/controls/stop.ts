import unit from "#unit/controls/stop";
import { cancelTimedPosts, FADE_OPTIONS, fadeOf, selectionOf } from "./selection.ts";
import type { Controlled, FadeOptions } from "./selection.ts";

/** Fades out and ends what is playing, paused or not, and cancels its delayed actions. */
export function stop(target: Controlled, options: FadeOptions = {}): void {
  const selection = selectionOf("stop", target, options, FADE_OPTIONS);
  cancelTimedPosts(target, selection);
  target.session.send([unit, selection, fadeOf(options)]);
}
