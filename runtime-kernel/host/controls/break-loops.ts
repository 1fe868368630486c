import unit from "#unit/controls/break";
import { EVENT } from "../record-rules.ts";
import { control, selectionOf } from "./selection.ts";
import type { Controlled, ControlOptions } from "./selection.ts";

/** Wwise's Break: loops and continuous containers end once the present pass or sound has. */
export function breakLoops(target: Controlled, options: ControlOptions = {}): void {
  const selection = selectionOf("breakLoops", target, options, { event: EVENT });
  control(target, [unit, selection]);
}
