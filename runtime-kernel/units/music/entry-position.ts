import { TOLERANCE } from "./edges.ts";
import type { Conductor } from "./conductor.ts";
import type { RuleRecord, SegmentRecord } from "./records.ts";
import type { Stamp } from "./stamp.ts";

interface Join {
  readonly source?: Stamp;
  readonly sync: number;
  readonly destination: SegmentRecord;
  /** From 0 to 1. It is drawn once a transition, so that a retry needs the same media. */
  readonly chance: number;
}

function randomCue(rule: RuleRecord, { source, sync, destination, chance }: Join): number {
  const { entry = 0, exit, cues = [] } = destination;
  const leftAt = source?.node.cues?.find(
    ({ time }) => Math.abs(source.timeOf(time) - sync) <= TOLERANCE,
  );
  const name = rule.entryCue === "source" ? (leftAt?.id ?? -1) : rule.entryCue;
  const times = cues
    .filter(({ id, time }) => (!name || id === name) && time < exit)
    .map(({ time }) => time);
  // The filter chooses among custom cues only.
  if (rule.syncTo === "randomCue") times.unshift(entry);
  return times[Math.floor(chance * times.length)] ?? entry;
}

/** Where a rule enters its destination, in frames from its start; undefined for the entry cue. */
export function entryPosition(
  conductor: Conductor,
  rule: RuleRecord,
  join: Join,
): number | undefined {
  const { source, sync, destination } = join;
  const entry = conductor.frames(destination.entry);
  const length = conductor.frames(destination.exit) - entry;
  let position = entry;
  if (rule.syncTo === "sameTime") {
    // A shorter destination is entered as if it had been looping.
    const elapsed = source && length > 0 ? sync - source.entryTime + TOLERANCE : TOLERANCE;
    position += (elapsed % (length || 1)) - TOLERANCE;
  } else if (rule.syncTo === "lastExitPosition") {
    position = conductor.lastPositions.get(destination.id) ?? entry;
  } else if (rule.syncTo) position = conductor.frames(randomCue(rule, join));
  const inside = Math.abs(position - entry) > TOLERANCE && position < entry + length - TOLERANCE;
  return inside ? position : undefined;
}
