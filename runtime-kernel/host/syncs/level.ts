import { Playing, type Audio, type Emitter } from "../handles.ts";

/** Where a parameter has a value: globally, on an emitter, or on one playing event. */
export type ParameterOwner = Audio | Emitter | Playing;

export function levelOf(owner: ParameterOwner): ["event" | "emitter", number] {
  return [owner instanceof Playing ? "event" : "emitter", owner.id];
}
