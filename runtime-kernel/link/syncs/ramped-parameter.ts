import unit from "#unit/syncs/ramped-parameter";
import type { Parameter } from "../records.ts";
import { parameter, type ParameterSettings } from "./values.ts";

/** Slew rates are units a second, and filter times are seconds. With 0 the value jumps. */
export interface ParameterRamp {
  readonly type: "slew" | "filter";
  readonly up: number;
  readonly down: number;
}

export interface RampedParameter extends Parameter {
  readonly ramp: ParameterRamp;
}

export function rampedParameter(
  settings: ParameterSettings & { readonly ramp: ParameterRamp },
): Parameter {
  return { ...parameter(settings), unit };
}
