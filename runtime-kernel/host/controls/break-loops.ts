import unit from "#unit/controls/break";
import { selectionOf, type Controlled, type ControlOptions } from "./selection.ts";

/** Wwise's Break: loops and continuous containers end once the present pass or sound has. */
export function breakLoops(target: Controlled, options: ControlOptions = {}): void {
  target.session.send([unit, selectionOf(target, options)]);
}
