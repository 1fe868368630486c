import type { Bus } from "../../link/records.ts";
import { Playing, type Audio, type Emitter } from "../handles.ts";

/** The whole mix, everything on one emitter, or one playing event. */
export type Mixable = Audio | Emitter | Playing;

/** A point in the mix, as the engine is told of it. With no field, it is the master. @internal */
export interface Place<BusRecord = Bus> {
  readonly bus?: BusRecord;
  readonly emitter?: number;
  readonly playing?: number;
}

/** @internal */
export function placeOf(target: Mixable): Place {
  return target instanceof Playing ? { playing: target.id } : { emitter: target.id };
}
