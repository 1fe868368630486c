import { GLOBAL, type Cancellation, type Command, type Selection } from "../../link/protocol.ts";
import type { CurveShape, Event } from "../../link/records.ts";
import { check, checkOptions, SECONDS, type Rules } from "../checks.ts";
import { TARGET } from "../handle-rules.ts";
import { Playing, type Audio, type Emitter } from "../handles.ts";
import { CURVE, EVENT } from "../record-rules.ts";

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
export const FADE_OPTIONS: Rules<FadeOptions> = { event: EVENT, fade: SECONDS, curve: CURVE };

/** Checks the arguments that all controls share. @internal */
export function selectionOf<Options extends ControlOptions>(
  call: string,
  target: Controlled,
  options: Options,
  rules: NoInfer<Rules<Options>>,
): Selection {
  check(call, "target", target, TARGET);
  checkOptions(call, options, rules);
  const event = options.event?.id;
  if (target instanceof Playing) return { playing: target.id, event };
  return { emitter: target.id === GLOBAL ? undefined : target.id, event };
}

/** It also reaches what still plays on a disposed emitter. @internal */
export function control(target: Controlled, command: Command): void {
  (target instanceof Playing ? target : target.session).send(command);
}

/** A timed stop of many is one step of a schedule, so it spares the steps after it. @internal */
export function cancelTimedPosts(target: Controlled, cancellation: Cancellation): void {
  const { session } = target;
  if (target instanceof Playing || session.time === undefined)
    session.timing?.cancelTimed(cancellation);
}

/** @internal */
export function fadeOf({ fade = 0, curve }: FadeOptions): object {
  return { seconds: fade, shape: curve };
}
