import type { Action, Event } from "../model/events.ts";
import type { Code } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";

/** Bypass Effect, Reset Bypass, Set Effect and Reset Effect. */
export function lowerEffectAction(lowering: Lowering, action: Action, event: Event): Code {
  const predicate = `has a ${action.kind} action, which is not performed.`;
  return lowering.cannot("WARN_NOT_PLAYED", placeOf("event", event), predicate);
}
