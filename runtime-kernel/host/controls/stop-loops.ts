import unit from "#unit/controls/stop-loops";
import { fadeOf, selectionOf, type Controlled, type FadeOptions } from "./selection.ts";

/** Stops loops, endless containers and music, and lets the rest play to its end. */
export function stopLoops(target: Controlled, options: FadeOptions = {}): void {
  target.session.send([unit, selectionOf(target, options), fadeOf(options)]);
}
