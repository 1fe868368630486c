import type { Event } from "../model/events.ts";
import type { Lowering } from "./lowering.ts";

/** An upper bound on how long an event lasts, in seconds; null when no end can be proved. */
export function durationOf(_lowering: Lowering, _event: Event): number | null {
  return null;
}
