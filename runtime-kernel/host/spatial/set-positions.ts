import unit from "#unit/spatial/several-positions";
import { check, checkList, NUMBER, numberFrom, oneOf, PLAIN_OBJECT, type Rule } from "../checks.ts";
import { EMITTER } from "../handle-rules.ts";
import type { Emitter } from "../handles.ts";
import { isUsable, within } from "../numbers.ts";

export type Vector = readonly [x: number, y: number, z: number];

export interface EmitterPosition {
  readonly position: Vector;
  /** By default it faces the listener. */
  readonly front?: Vector;
  readonly up?: Vector;
}

/** Each is worked out for every voice of the emitter, on the audio thread. */
const MAX_POSITIONS = 4096;

/** @internal */
export const VECTOR: Rule = {
  expects: "[x, y, z]",
  isType: (value) => {
    const parts = value as unknown[];
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    return isList && parts.length === 3 && parts.every(NUMBER.isType);
  },
};

/** Divided by this, a direction of any length can be squared without overflowing. @internal */
export function largestOf(x: number, y: number, z: number): number {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
}

function scaled(direction: Vector): number[] {
  const largest = largestOf(...direction) || 1;
  return Array.from(direction, (part) => part / largest);
}

/**
 * Makes each of an emitter's voices sound from several places, until the next `setPosition`. As
 * "sources", such as torches along a wall, their gains add up. As "directions", such as the doors
 * of one room, each speaker takes the highest. A list with a number that is not finite is ignored.
 */
export function setPositions(
  emitter: Emitter,
  positions: readonly EmitterPosition[],
  mode: "sources" | "directions" = "directions",
): void {
  const call = "setPositions";
  check(call, "emitter", emitter, EMITTER);
  checkList(call, "positions", positions, PLAIN_OBJECT);
  check(call, "positions.length", positions.length, numberFrom(0, MAX_POSITIONS));
  check(call, "mode", mode, oneOf("sources", "directions"));
  const values = new Float64Array(positions.length * 9);
  let usable = true;
  for (const [index, place] of positions.entries()) {
    const { position, front = [0, 0, 0], up = [0, 1, 0] } = place;
    for (const [key, vector] of Object.entries({ position, front, up })) {
      const name = `positions[${index}].${key}`;
      check(call, name, vector, VECTOR);
      usable &&= vector.every((part) => isUsable(emitter.session, call, name, part));
    }
    values.set(
      position.map((part) => within(part)),
      index * 9,
    );
    values.set(scaled(front), index * 9 + 3);
    values.set(up.some(Boolean) ? scaled(up) : [0, 1, 0], index * 9 + 6);
  }
  if (usable) emitter.send([unit, emitter.id, mode === "sources"], [values]);
}
