import unit from "#unit/limits/event-limit";
import type { Action } from "../records.ts";

export interface EventLimitSettings {
  /** The event's. */
  readonly id: number;
  /** The most posts that play at once. */
  readonly instances?: number;
  /** Seconds after a post that was let through, during which the next is dropped. */
  readonly cooldown?: number;
  /** Counted over all emitters, and not on each. */
  readonly global?: boolean;
  readonly actions: readonly Action[];
}

/** Performs an event's actions, unless it is over its instance limit or cooling down. */
export function eventLimit(settings: EventLimitSettings): Action {
  return { unit, ...settings };
}
