import type { EventRows, Import } from "../../link/lookup/finders.ts";
import type { Event } from "../../link/records.ts";
import { isRecord } from "../checks.ts";
import { importAfresh } from "./import-afresh.ts";
import { tableOf, type Table } from "./tables.ts";

/** An event whose bank's module may not be here yet. */
export interface ListedEvent {
  /** All of the event but its actions. */
  readonly outline: Event;
  readonly load: Import;
}

export interface EventTable extends Table<ListedEvent> {
  /** By ID, the events of the modules that have come. */
  readonly arrived: Map<number, Event>;
}

/** `endless` has the IDs of the events that play until they are stopped. */
export function eventTableOf(modules: EventRows, endless: readonly number[]): EventTable {
  const endlessIds = new Set(endless);
  const rows = modules.flatMap(([load, events]) =>
    events.map(([name, id]) => {
      const outline: Event = { kind: "event", id, name, endless: endlessIds.has(id), actions: [] };
      return [name, id, { outline, load }] as const;
    }),
  );
  return { ...tableOf("event", rows), arrived: new Map() };
}

/** Imports a module, so that its events can be posted at once. It gives all that it exports. @internal */
export function importInto(
  { arrived, rows }: EventTable,
  load: Import,
): unknown[] | Promise<unknown[]> {
  const take = (module: object): unknown[] => {
    const values = Object.values(module);
    for (const value of values) if (isRecord(value, "event")) arrived.set(value.id, value);
    return values;
  };
  const recover = async (error: unknown): Promise<unknown[]> => {
    const values = take(await importAfresh(error));
    const own = rows.filter(([, , event]) => event.load === load);
    // The error may have named another module, which this one imports.
    const isIt = own.length
      ? own.every(([, id]) => arrived.has(id))
      : values.some((value) => isRecord(value, "bank"));
    if (!isIt) throw error;
    return values;
  };
  const module = load();
  return module instanceof Promise ? module.then(take, recover) : take(module);
}
