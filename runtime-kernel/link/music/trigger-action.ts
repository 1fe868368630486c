import unit from "#unit/music/trigger";
import type { Action, ActionSettings } from "../records.ts";

export interface TriggerSettings extends ActionSettings {
  /** The trigger's ID. */
  readonly trigger: number;
  /** To the music of every emitter, and not only of the one that posted. */
  readonly global?: boolean;
}

export function triggerAction(settings: TriggerSettings): Action {
  return { unit, ...settings };
}
