import type { CurveShape, Event } from "../../link/records.ts";
import { Playing, type Audio, type Emitter } from "../handles.ts";

/** One playing event, everything on one emitter, or everything. */
export type Controlled = Playing | Emitter | Audio;

export interface ControlOptions {
  /** Reaches only the posts of this event. */
  event?: Event;
}

export interface FadeOptions extends ControlOptions {
  /** In seconds. The shortest, and the default, is 0.01. */
  fade?: number;
  /** "linear" by default. */
  curve?: CurveShape;
}

/** @internal */
export function selectionOf(target: Controlled, { event }: ControlOptions): object {
  if (event !== undefined && event?.kind !== "event") {
    throw new TypeError("The event option takes one of the generated Events.");
  }
  // The Audio object is number 0, and reaches every emitter.
  const key = target instanceof Playing ? "playing" : "emitter";
  return { [key]: target.id || undefined, event: event?.id };
}

/** @internal */
export function fadeOf({ fade = 0, curve }: FadeOptions): object {
  return { seconds: Number.isFinite(fade) ? fade : 0, shape: curve };
}
