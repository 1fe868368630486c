import unit from "#unit/controls/resume";
import { fadeOf, selectionOf, type Controlled, type FadeOptions } from "./selection.ts";

export interface ResumeOptions extends FadeOptions {
  /** Removes every pause, and not only one. */
  all?: boolean;
}

/** Removes one pause. Whatever has none left fades in from where it was held. */
export function resume(target: Controlled, options: ResumeOptions = {}): void {
  target.session.send([unit, selectionOf(target, options), fadeOf(options), !!options.all]);
}
