import unit from "#unit/controls/pause";
import { control, FADE_OPTIONS, fadeOf, selectionOf } from "./selection.ts";
import type { Controlled, FadeOptions } from "./selection.ts";

/** Fades out what is playing and holds it, with its delayed actions. Pauses stack. */
export function pause(target: Controlled, options: FadeOptions = {}): void {
  const selection = selectionOf("pause", target, options, FADE_OPTIONS);
  control(target, [unit, selection, fadeOf(options)]);
}
