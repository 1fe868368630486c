import { MAX_GAIN } from "../link/protocol.ts";
import { check, NUMBER } from "./checks.ts";
import type { Session } from "./session.ts";

export { MAX_GAIN };

/** Beyond any world or parameter, and still far from overflowing when squared and summed. */
export const MAX_MAGNITUDE = 1e15;

export function within(value: number, min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE): number {
  return Math.min(Math.max(value, min), max);
}

/** Silence for a sample that is not finite. */
export function safeSample(sample: number): number {
  return Number.isFinite(sample) ? within(sample, -MAX_GAIN, MAX_GAIN) : 0;
}

/**
 * Checks a number that a game works out each frame. A stray NaN from its physics must not throw in
 * its loop, so that gives false, for the call to be ignored, and one warning.
 */
export function isUsable(session: Session, call: string, name: string, value: number): boolean {
  if (Number.isFinite(value)) return true;
  check(call, name, value, NUMBER);
  session.warnOnce("WARN_NOT_FINITE", `${call}(): ${name} is ${value}, and was ignored.`);
  return false;
}

/** Checks all three, even after one that is not finite. */
export function isUsableVector(
  session: Session,
  call: string,
  x: number,
  y: number,
  z: number,
  names = XYZ,
): boolean {
  const hasX = isUsable(session, call, names[0], x);
  const hasY = isUsable(session, call, names[1], y);
  return isUsable(session, call, names[2], z) && hasX && hasY;
}

const XYZ = ["x", "y", "z"];
