import unit from "#unit/containers/trigger-rate";
import type { PlaylistTransition, TransitionSettings } from "./continuous.ts";

/** Starts a child every `duration`, whether or not the last has ended. */
export function triggerRate(settings: TransitionSettings): PlaylistTransition {
  return { unit, ...settings };
}
