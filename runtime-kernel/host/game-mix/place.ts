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
export function checkedBus(bus: Bus): Bus {
  if (bus?.kind === "bus") return bus;
  throw new TypeError("A bus must be one of the generated Buses, or come from createBus().");
}

/** @internal */
export function placeOf(target: Mixable): Place {
  if (target instanceof Playing) return { playing: target.id };
  if (!target?.session) {
    throw new TypeError("Expected the Audio object, an emitter or a playing event.");
  }
  // No event has this number, so the engine does not make a disposed emitter again.
  return target.disposed ? { playing: -1 } : { emitter: target.id };
}
