import unit from "#unit/spatial/built-in";
import type { Parameter } from "../records.ts";
import type { ParameterRamp } from "../syncs/ramped-parameter.ts";
import { parameter, type ParameterSettings } from "../syncs/values.ts";
import type { Obstacle } from "./project-obstacles.ts";

export type Measure =
  "distance" | "azimuth" | "elevation" | "emitterCone" | "listenerCone" | Obstacle;

export interface BuiltInSettings extends ParameterSettings {
  readonly measure: Measure;

  readonly ramp?: ParameterRamp;
}

/** A game parameter that the engine sets on each emitter, from where it is. */
export function builtInParameter(settings: BuiltInSettings): Parameter {
  return { ...parameter(settings), unit };
}
