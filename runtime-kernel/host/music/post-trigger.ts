import unit from "#unit/music/trigger";
import type { Trigger } from "../../link/records.ts";
import type { Audio, Emitter } from "../handles.ts";

/** Asks the music of one emitter for a stinger; given the `Audio` object, asks all music. */
export function postTrigger(target: Audio | Emitter, trigger: Trigger): void {
  if (trigger?.kind !== "trigger") {
    throw new TypeError("postTrigger() takes one of the generated Triggers.");
  }
  if (!target.disposed) target.session.send([unit, trigger.id, target.id]);
}
