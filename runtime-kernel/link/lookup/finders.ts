import type { Bank, Event, State, Switch, Sync } from "../records.ts";
import { search, type Key, type Row } from "./search.ts";

/** Each finder gives undefined for an unknown name, and warns of it once. */
export type Finder<Name, Found> = (name: Key<Name>) => Found | undefined;
export type LazyFinder<Name, Found> = (name: Key<Name>) => Promise<Found | undefined>;
export type ValueFinder<Group, Name, Found> = (
  group: Key<Group>,
  name: Key<Name>,
) => Found | undefined;

/** Gives a module's exports: at once, where the title is one script. */
export type Import = () => object | Promise<object>;

/** An event's export is given only where it differs from its name. */
export type EventRows = readonly (readonly [
  load: Import,
  events: readonly Row<[key?: string]>[],
])[];
export type BankRows = readonly Row<[load: Import]>[];
export type Rows<Found> = readonly Row<[found: Found]>[];
export type GroupRows = readonly Row<[group: Sync, values: readonly Row[]]>[];

export function eventFinder(modules: EventRows): LazyFinder<string, Event> {
  const rows = modules.flatMap(([load, events]) =>
    events.map(([name, id, key = name]) => [name, id, key, load] as const),
  );
  const find = search("event", rows);
  return async (name) => {
    const row = find(name);
    return row && ((await row[3]()) as Record<string, Event>)[row[2]];
  };
}

export function bankFinder(rows: BankRows): LazyFinder<string, Bank> {
  const find = search("bank", rows);
  return async (name) => {
    const row = find(name);
    return row && Object.values(await row[2]()).find(({ kind }) => kind === "bank");
  };
}

export function syncFinder<Found>(kind: string, rows: Rows<Found>): Finder<string, Found> {
  const find = search(kind, rows);
  return (name) => find(name)?.[2];
}

export function valueFinder<Found extends State | Switch>(
  kind: Found["kind"],
  groups: GroupRows,
): ValueFinder<string, string, Found> {
  const rows = groups.map(
    ([name, id, group, values]) => [name, id, group, search(`${name} ${kind}`, values)] as const,
  );
  const findGroup = search(`${kind} group`, rows);
  return (group, name) => {
    const row = findGroup(group);
    const value = row?.[3](name);
    return value && ({ kind, group: row![2], id: value[1] } as Found);
  };
}
