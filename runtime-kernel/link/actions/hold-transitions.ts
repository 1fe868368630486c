import unit from "#unit/actions/hold-transitions";
import type { Action, ActionSettings } from "../records.ts";

export interface HoldTransitionsSettings extends ActionSettings {
  /** "pause" adds a pause, "resume" removes one and "clear" removes all. */
  readonly change: "pause" | "resume" | "clear";
}

/** What a global Pause All, Resume All or Stop All does to state transitions. */
export function holdTransitions(settings: HoldTransitionsSettings): Action {
  return { unit, ...settings };
}
