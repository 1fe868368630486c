import unit from "#unit/controls/stop";
import { fadeOf, selectionOf, type Controlled, type FadeOptions } from "./selection.ts";

/** Fades out and ends what is playing, paused or not, and cancels its delayed actions. */
export function stop(target: Controlled, options: FadeOptions = {}): void {
  target.session.send([unit, selectionOf(target, options), fadeOf(options)]);
}
