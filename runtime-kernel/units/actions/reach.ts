import {
  lineage,
  type Holder,
  type Playback,
  type PlayingEvent,
  type Task,
} from "../../engine/index.ts";
import type { ActionRecord, Live, SoundRecord } from "../../engine/index.ts";
import type { ReachSettings } from "../../link/actions/stop.ts";
import type { Target } from "../../link/records.ts";

type Reach = Live<ReachSettings>;

export function holds(holders: readonly Holder[], target: Target): boolean {
  return holders.some(({ kind, id }) => target[kind as keyof Target] === id);
}

function excepted({ exceptions = [] }: Reach, holders: readonly Holder[]): boolean {
  return exceptions.some((exception) => holds(holders, exception));
}

export function reaches(reach: Reach, holders: readonly Holder[]): boolean {
  return (!reach.target || holds(holders, reach.target)) && !excepted(reach, holders);
}

function sheltersException(reach: Reach, playback: Playback): boolean {
  if (excepted(reach, playback.holders)) return true;
  return [...playback.children].some((child) => sheltersException(reach, child));
}

/** The playing events on the emitter that posted the action, or on all for a global one. */
export function eventsInScope(reach: Reach, source: PlayingEvent): PlayingEvent[] {
  const events = [...source.engine.events];
  return events.filter(
    ({ emitter, record }) =>
      (reach.global || emitter === source.emitter) &&
      !(reach.sparesDialogue && "arguments" in record),
  );
}

/** The highest playbacks under `root` that an action reaches whole. */
export function reachedPlaybacks(reach: Reach, root: Playback): Playback[] {
  return [...root.children].flatMap((playback) => {
    const matches = !reach.target || holds(playback.holders, reach.target);
    return matches && !sheltersException(reach, playback)
      ? [playback]
      : reachedPlaybacks(reach, playback);
  });
}

/** The highest playbacks that an action reaches whole, over all the events in its scope. */
export function playbacksInReach(reach: Reach, source: PlayingEvent): Playback[] {
  return eventsInScope(reach, source).flatMap((event) => reachedPlaybacks(reach, event));
}

function holdersOf({ node, target }: ActionRecord): Holder[] {
  if (node) return [...lineage(node), ...lineage((node as SoundRecord).bus)];
  return Object.entries(target ?? {}).map(([kind, id]) => ({ kind, id }));
}

/**
 * An event's delayed actions that an action reaches. One due on this very frame is left alone:
 * it was authored later, so it comes after.
 */
export function reachedTasks(reach: Reach, event: PlayingEvent): Task[] {
  return [...event.tasks].filter(
    ({ action, frame }) => action && frame > event.engine.now && reaches(reach, holdersOf(action)),
  );
}
