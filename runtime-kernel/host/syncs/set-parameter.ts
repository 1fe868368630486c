import firstValues from "#unit/syncs/first-values";
import unit from "#unit/syncs/set-parameter";
import type { Command } from "../../link/protocol.ts";
import type { Session } from "../session.ts";
import type { CurveShape, Parameter } from "../../link/records.ts";
import { BOOLEAN, check, checkOptions, SECONDS } from "../checks.ts";
import { TARGET } from "../handle-rules.ts";
import { isUsable, within } from "../numbers.ts";
import { CURVE, PARAMETER } from "../record-rules.ts";
import { levelOf, type ParameterOwner } from "./level.ts";

export interface ParameterChange {
  /** How long the change takes: 0 by default. */
  seconds?: number;
  /** "linear" by default. */
  curve?: CurveShape;
  /** Skips the slew or filter that the parameter was authored with. */
  bypassRamp?: boolean;
}

function checkCall(
  call: string,
  owner: ParameterOwner,
  parameter: Parameter,
  change: ParameterChange,
): void {
  check(call, "owner", owner, TARGET);
  check(call, "parameter", parameter, PARAMETER);
  checkOptions(call, change, { seconds: SECONDS, curve: CURVE, bypassRamp: BOOLEAN }, "change");
}

/**
 * Puts a command ahead of all that have not left yet. It goes with the next of those, and so must
 * mention no record, whose definition could be among them.
 */
function sendFirst(session: Session, command: Command): void {
  if (session.disposed) return;
  const timed = session.timing?.timed(session.time, command) ?? command;
  session.outbox.urgent.push([session.linker.encode(timed)[0]]);
}

function send(
  owner: ParameterOwner,
  parameter: Parameter,
  value: number | null,
  change: ParameterChange,
): void {
  const { seconds, curve, bypassRamp } = change;
  const level = levelOf(owner);
  // A post performs its undelayed actions as it arrives, so a value for them must overtake it.
  if (level[0] === "event" && !seconds) {
    sendFirst(owner.session, [firstValues, owner.id, parameter.key, value]);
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
  checkCall("setParameter", owner, parameter, change);
  if (isUsable(owner.session, "setParameter", "value", value))
    send(owner, parameter, within(value), change);
}

/** Gives up the owner's own value, so that the emitter's, the global one or the default applies. */
export function resetParameter(
  owner: ParameterOwner,
  parameter: Parameter,
  change: ParameterChange = {},
): void {
  checkCall("resetParameter", owner, parameter, change);
  send(owner, parameter, null, change);
}
