import unit from "#unit/actions/pause";
import type { Action } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export interface PauseSettings extends ReachSettings {
  /** Delayed Resume actions keep counting down. */
  readonly sparesResumes?: boolean;
}

export function pause(settings: PauseSettings): Action {
  return { unit, ...settings };
}
