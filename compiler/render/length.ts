import type { Program } from "../lower/program/program.ts";
import type { Cue } from "./cues.ts";
import { findNamed } from "./script.ts";

/** How much of something endless is heard. It is also the room left for the tails of buses. */
const OPEN_SECONDS = 30;

/** Where to stop when the user has not said: past every cue, and the end of all that has one. */
export function defaultSeconds({ events }: Program, cues: Cue[]): number {
  const lengths = cues.map((cue) => {
    if (cue.verb === "note") return cue.duration;
    return cue.verb === "post" ? findNamed(events, cue.name, "event")[0].duration : 0;
  });
  const lastEnd = Math.max(...cues.map(({ seconds }, index) => seconds + (lengths[index] ?? 0)));
  if (lengths.includes(null) && lastEnd < OPEN_SECONDS) return OPEN_SECONDS;
  return lastEnd + OPEN_SECONDS;
}
