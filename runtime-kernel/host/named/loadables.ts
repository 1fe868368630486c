import type { Import } from "../../link/lookup/finders.ts";
import type { Bank, Event } from "../../link/records.ts";
import { isRecord, type Rule } from "../checks.ts";
import { perSession } from "../loading/per-session.ts";
import { LOADABLE } from "../record-rules.ts";
import type { Session } from "../session.ts";
import { finishImport } from "./awaited-events.ts";
import { importInto, type EventTable } from "./event-table.ts";
import { isName, unknownName, type NameOrId, type Table } from "./tables.ts";

export const LOADABLE_OR_NAME: Rule = {
  expects: "the name or constant of an event or bank",
  isType: (value) => isName(value) || LOADABLE.isType(value),
};

/** What `load` looks a name up in. */
export type LoadTables = readonly [events: EventTable, banks: Table<Import>];

/** The module that holds what has this name, and the way to tell it among the exports. */
function locate(
  [events, banks]: LoadTables,
  name: NameOrId,
): [load: Import, isIt: (value: unknown) => boolean] {
  const [event, bank] = [events.find(name), banks.find(name)];
  // Where both have the name, it is the bank, unless only the event has it in this very case.
  if (bank && (bank[0] === name || event?.[0] !== name)) {
    return [bank[2], (value) => isRecord(value, "bank")];
  }
  if (!event) throw unknownName("event or bank", name, [...banks.rows, ...events.rows]);
  return [event[2].load, (value) => isRecord(value, "event") && (value as Event).id === event[1]];
}

const createTurns = (): { last?: Promise<unknown> } => ({});

/**
 * Calls `work` with the events and banks that the items name, as soon as their code is here. Loads
 * and unloads begin in the order of their calls.
 */
export async function withLoadables(
  session: Session,
  tables: LoadTables,
  items: readonly unknown[],
  work: (loadables: (Event | Bank)[]) => Promise<void>,
): Promise<void> {
  const [events] = tables;
  const places = items.map((item) => (isName(item) ? locate(tables, item) : undefined));
  const modules = new Map<Import, unknown[] | Promise<unknown[]>>();
  for (const [load] of places.filter((place) => !!place)) {
    if (modules.has(load)) continue;
    const module = importInto(events, load);
    modules.set(
      load,
      module instanceof Promise ? finishImport(session, events, load, module) : module,
    );
  }
  const found = places.map((place, index) => {
    if (!place) return items[index];
    const [module, isIt] = [modules.get(place[0])!, place[1]];
    return module instanceof Promise ? module.then((all) => all.find(isIt)) : module.find(isIt);
  }) as (Event | Bank)[];

  const turns = perSession(session, createTurns);
  const isHere = [...modules.values()].every((module) => Array.isArray(module));
  if (isHere && !turns.last) return work(found);
  // Wrapped, so that the next call waits for this one to begin, and not for its media.
  const begun = Promise.all([Promise.all(found), turns.last]).then(([all]) => [work(all)]);
  const turn = Promise.allSettled([begun, turns.last]).then(() => {
    if (turns.last === turn) turns.last = undefined;
  });
  turns.last = turn;
  const [working] = await begun;
  await working;
}
