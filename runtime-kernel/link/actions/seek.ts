import unit from "#unit/actions/seek";
import type { Action, Randomised } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export interface SeekSettings extends ReachSettings {
  /** Seconds, or a fraction of 1 when `relative`. */
  readonly position?: Randomised;
  readonly relative?: boolean;
  readonly snapsToMarker?: boolean;
}

export function seek(settings: SeekSettings): Action {
  return { unit, ...settings };
}
