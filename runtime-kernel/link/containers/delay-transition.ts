import unit from "#unit/containers/delay-transition";
import type { PlaylistTransition, TransitionSettings } from "./continuous.ts";

/** Each child follows the end of the last, after a silence if there is a duration. */
export function delayTransition(settings: TransitionSettings): PlaylistTransition {
  return { unit, ...settings };
}
