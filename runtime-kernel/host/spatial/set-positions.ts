import unit from "#unit/spatial/several-positions";
import type { Emitter } from "../handles.ts";

export type Vector = readonly [x: number, y: number, z: number];

export interface EmitterPosition {
  readonly position: Vector;
  /** By default it faces the listener. */
  readonly front?: Vector;
  readonly up?: Vector;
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
  const values = new Float64Array(positions.length * 9);
  for (const [index, { position, front = [0, 0, 0], up }] of positions.entries()) {
    values.set(position, index * 9);
    values.set(front, index * 9 + 3);
    values.set(up?.some(Boolean) ? up : [0, 1, 0], index * 9 + 6);
  }
  if (emitter.disposed || !values.every(Number.isFinite)) return;
  emitter.session.send([unit, emitter.id, mode === "sources"], [values]);
}
