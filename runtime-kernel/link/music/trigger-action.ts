import unit from "#unit/music/trigger";
import { idOf, type NameOrId, type Written } from "../names.ts";
import type { Action, ActionSettings } from "../records.ts";

export interface TriggerSettings extends ActionSettings {
  /** The trigger's ID. */
  readonly trigger: number;
  /** To the music of every emitter, and not only of the one that posted. */
  readonly global?: boolean;
}

export function triggerAction(written: Written<TriggerSettings, { trigger: NameOrId }>): Action {
  const settings: TriggerSettings = { ...written, trigger: idOf(written.trigger) };
  return { unit, ...settings };
}
