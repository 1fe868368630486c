import unit from "#unit/actions/stop";
import type { Action, ActionSettings, Target } from "../records.ts";

/** Which objects an action reaches. With no `target` it reaches all but the exceptions. */
export interface ReachSettings extends ActionSettings {
  /** On every emitter, and not only the one that posted. */
  readonly global?: boolean;
  readonly target?: Target;
  readonly exceptions?: readonly Target[];
  /** It passes over the lines of dialogue events. */
  readonly sparesDialogue?: boolean;
}

export function stop(settings: ReachSettings): Action {
  return { unit, ...settings };
}
