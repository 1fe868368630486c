import unit from "#unit/actions/resume";
import type { Action } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export interface ResumeSettings extends ReachSettings {
  /** Removes every pause, and not only one. */
  readonly master?: boolean;
}

/** `resumes` is how a Pause knows it among delayed actions. */
export function resume(settings: ResumeSettings): Action & { readonly resumes: true } {
  return { unit, resumes: true, ...settings };
}
