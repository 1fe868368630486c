import type { Emitter, PlayingEvent } from "../../engine/index.ts";

/**
 * Where an action stores a sync's value. The `Audio` object is emitter 0 and its values are the
 * global ones: any of its own would hide, for good, what the game sets on it.
 */
export function levelOf({ emitter }: PlayingEvent, global?: boolean): Emitter | undefined {
  return global || !emitter.id ? undefined : emitter;
}
