import { Playback, type Subject } from "../../engine/index.ts";

/** The playback of the MIDI note that started something, if one did. */
export function noteAbove(subject: Subject | undefined): Playback | undefined {
  let at = subject instanceof Playback ? subject : undefined;
  while (at && (at.node.kind as string) !== "note") at = at.parent;
  return at;
}
