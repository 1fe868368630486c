import unit from "#unit/containers/crossfade-transition";
import type { PlaylistTransition, TransitionSettings } from "./continuous.ts";

export interface CrossfadeTransitionSettings extends TransitionSettings {
  /** Keeps the power constant, where by default the amplitudes sum to 1. */
  readonly equalPower?: boolean;
}

export function crossfadeTransition(settings: CrossfadeTransitionSettings): PlaylistTransition {
  return { unit, ...settings };
}
