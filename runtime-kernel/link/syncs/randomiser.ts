import unit from "#unit/modifiers/randomiser";
import type { Modifier } from "../records.ts";

/** An offset from `min` to `max`, drawn once for each play of the node that has it. */
export interface RandomiserSettings {
  readonly property: string;
  readonly min: number;
  readonly max: number;
}

export function randomiser(settings: RandomiserSettings): Modifier {
  return { unit, ...settings };
}
