import type { Bus, Modifier, Node, NodeSettings, Randomised } from "../records.ts";
import type { UnitCode } from "../unit.ts";

/** A container that goes on starting children after it has begun. */
export interface LastingSettings extends NodeSettings {
  readonly children: readonly Node[];
  /** The nearest bus that carries all of its sounds. An action on it reaches the container. */
  readonly bus?: Bus;
}

export interface TransitionSettings {
  /** Seconds. */
  readonly duration?: Randomised;
  /** Of `transitionDuration`. */
  readonly modifiers?: readonly Modifier[];
}

/** How a continuous container goes from one child to the next. */
export interface PlaylistTransition extends TransitionSettings {
  readonly unit: UnitCode;
}

export interface ContinuousSettings extends LastingSettings {
  /** Passes through the children, 1 by default; 0 is endless. */
  readonly loops?: Randomised;
  readonly transition: PlaylistTransition;
}
