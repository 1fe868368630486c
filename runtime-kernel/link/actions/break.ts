import unit from "#unit/actions/break";
import type { Action } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export function breakLoops(settings: ReachSettings): Action {
  return { unit, ...settings };
}
