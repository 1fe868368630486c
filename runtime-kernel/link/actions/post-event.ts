import unit from "#unit/actions/post-event";
import type { Action, ActionSettings, Event, Lazy } from "../records.ts";

export interface PostEventSettings extends ActionSettings {
  readonly event: Lazy<Event>;
}

export function postEvent(settings: PostEventSettings): Action {
  return { unit, ...settings };
}
