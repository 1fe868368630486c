import unit from "#unit/controls/resume";
import { BOOLEAN } from "../checks.ts";
import { control, FADE_OPTIONS, fadeOf, selectionOf } from "./selection.ts";
import type { Controlled, FadeOptions } from "./selection.ts";

export interface ResumeOptions extends FadeOptions {
  /** Removes every pause, and not only one. */
  all?: boolean;
}

/** Removes one pause. Whatever has none left fades in from where it was held. */
export function resume(target: Controlled, options: ResumeOptions = {}): void {
  const selection = selectionOf("resume", target, options, { ...FADE_OPTIONS, all: BOOLEAN });
  control(target, [unit, selection, fadeOf(options), !!options.all]);
}
