import firstValues from "#unit/syncs/first-values";
import unit from "#unit/syncs/set-parameter";
import type { CurveShape, Parameter } from "../../link/records.ts";
import { levelOf, type ParameterOwner } from "./level.ts";

export interface ParameterChange {
  /** How long the change takes: 0 by default. */
  seconds?: number;
  /** "linear" by default. */
  curve?: CurveShape;
  /** Skips the slew or filter that the parameter was authored with. */
  bypassRamp?: boolean;
}

function send(
  owner: ParameterOwner,
  parameter: Parameter,
  value: number | null,
  change: ParameterChange,
): void {
  if (parameter?.kind !== "parameter")
    throw new TypeError("Expected one of the generated Parameters.");
  if ("disposed" in owner && owner.disposed) return;
  const { seconds, curve, bypassRamp } = change;
  const level = levelOf(owner);
  // A post performs its undelayed actions as it arrives, so a value for them must overtake it.
  if (level[0] === "event" && !seconds) {
    owner.session.sendFirst([firstValues, owner.id, parameter.key, value]);
  }
  owner.send([unit, parameter, level, value, { seconds, curve, bypassRamp }]);
}

/** Sets a parameter, over time if asked. A value that is not finite is ignored. */
export function setParameter(
  owner: ParameterOwner,
  parameter: Parameter,
  value: number,
  change: ParameterChange = {},
): void {
  if (Number.isFinite(value)) send(owner, parameter, value, change);
}

/** Gives up the owner's own value, so that the emitter's, the global one or the default applies. */
export function resetParameter(
  owner: ParameterOwner,
  parameter: Parameter,
  change: ParameterChange = {},
): void {
  send(owner, parameter, null, change);
}
