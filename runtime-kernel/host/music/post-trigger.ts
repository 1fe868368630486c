import unit from "#unit/music/trigger";
import type { Trigger } from "../../link/records.ts";
import { check } from "../checks.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { TRIGGER } from "../record-rules.ts";

/** Asks the music of one emitter for a stinger; given the `Audio` object, asks all music. */
export function postTrigger(target: Audio | Emitter, trigger: Trigger): void {
  check("postTrigger", "target", target, POSTER);
  check("postTrigger", "trigger", trigger, TRIGGER);
  target.send([unit, trigger.id, target.id]);
}
