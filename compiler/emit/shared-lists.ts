import type { PartedList } from "../lower/program/facts.ts";
import type { LoweredEvent } from "../lower/program/program.ts";

/** A longer list that several events have is written once, so that output stays linear in size. */
const LONGEST_REPEATED = 64;

export interface SharedLists {
  lists: (readonly string[])[];
  /** What to write in place, and the indexes of the shared lists that complete it. */
  split(parts: PartedList): { own: string[]; shared: number[] };
}

export function sharedListsOf(events: readonly LoweredEvent[]): SharedLists {
  const seen = new Set<readonly string[]>();
  const indexes = new Map<readonly string[], number>();
  for (const part of events.flatMap(({ media, stoppedBy }) => [...media, ...stoppedBy])) {
    if (part.length <= LONGEST_REPEATED || indexes.has(part)) continue;
    if (seen.has(part)) indexes.set(part, indexes.size);
    seen.add(part);
  }
  return {
    lists: [...indexes.keys()],
    split: (parts) => ({
      own: [...new Set(parts.filter((part) => !indexes.has(part)).flat())].sort(),
      shared: parts.flatMap((part) => indexes.get(part) ?? []),
    }),
  };
}
