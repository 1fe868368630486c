import unit from "#unit/controls/pause";
import { fadeOf, selectionOf, type Controlled, type FadeOptions } from "./selection.ts";

/** Fades out what is playing and holds it, with its delayed actions. Pauses stack. */
export function pause(target: Controlled, options: FadeOptions = {}): void {
  target.session.send([unit, selectionOf(target, options), fadeOf(options)]);
}
