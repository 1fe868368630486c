import type { ActionRecord, PlayingEvent } from "../../engine/index.ts";
import type { Journal } from "./journal.ts";
import { groupValue } from "./objects.ts";
import { readTree, treeOf } from "./trees.ts";

function watchEvent(journal: Journal, event: PlayingEvent): void {
  const perform = event.perform.bind(event);
  const act = event.act.bind(event);
  const acted = new Set<ActionRecord>();
  event.act = (action): void => {
    acted.add(action);
    const tree = treeOf(action);
    const reading = tree && readTree(tree, event);
    if (reading?.isEmpty) journal.note("empty", event, { cause: reading.cause });
    act(action);
  };
  event.perform = (record): void => {
    if (record.name !== event.record.name) journal.note("posted", event, { event: record.name });
    for (const action of record.actions) acted.delete(action);
    perform(record);
    for (const action of record.actions as readonly ActionRecord[]) {
      const { probability } = action;
      if (probability === undefined || acted.has(action) || event.closed) continue;
      if ([...event.tasks].some((task) => task.action === action)) continue;
      journal.note("skipped", event, { node: action.node?.id, cause: { probability } });
    }
  };
  event.cleanUps.push(() => journal.note("ended", event, { reason: event.reason }));
}

/** Notes each post and its end, the actions that chance leaves out, and each state and switch. */
export function watchPosts(journal: Journal): void {
  const { engine } = journal;
  const { events } = engine;
  for (const event of events.values()) watchEvent(journal, event);

  // However an event comes to be posted, it enters itself here before it does anything.
  const enrol = events.set.bind(events);
  events.set = (id, event): typeof events => {
    journal.note("posted", event);
    watchEvent(journal, event);
    return enrol(id, event);
  };

  engine.syncHooks.push((sync, level) => {
    if (sync.kind !== "stateGroup" && sync.kind !== "switchGroup") return;
    const value = groupValue(sync, (level ?? engine).values.get(sync.key) ?? 0);
    journal.note("set", undefined, { cause: { values: [value] } });
  });
}
