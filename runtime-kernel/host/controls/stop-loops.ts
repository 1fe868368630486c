import unit from "#unit/controls/stop-loops";
import { cancelTimedPosts, control, FADE_OPTIONS, fadeOf, selectionOf } from "./selection.ts";
import type { Controlled, FadeOptions } from "./selection.ts";

/** Stops loops, endless containers and music, and lets the rest play to its end. */
export function stopLoops(target: Controlled, options: FadeOptions = {}): void {
  const selection = selectionOf("stopLoops", target, options, FADE_OPTIONS);
  cancelTimedPosts(target, { ...selection, onlyEndless: true });
  control(target, [unit, selection, fadeOf(options)]);
}
