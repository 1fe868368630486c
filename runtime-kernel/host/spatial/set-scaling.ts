import unit from "#unit/spatial/scaling";
import type { Emitter } from "../handles.ts";

/** Multiplies the reach of an emitter's attenuations: with 2, it is heard twice as far away. */
export function setScaling(emitter: Emitter, factor: number): void {
  if (!(factor > 0 && factor < Infinity)) {
    throw new RangeError(`setScaling() takes a finite factor above 0, not ${factor}.`);
  }
  if (!emitter.disposed) emitter.session.send([unit, emitter.id, factor]);
}
