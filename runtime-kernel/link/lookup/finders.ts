import type { Bank, Event, State, Switch, Sync } from "../records.ts";
import { search, type Key, type Row } from "./search.ts";

/** Each finder gives undefined for an unknown name, and warns of it once. */
export type Finder<Name, Found> = (name: Key<Name>) => Found | undefined;
export type LazyFinder<Name, Found> = (name: Key<Name>) => Promise<Found | undefined>;
export type ValueFinder<Group, Name, Found> = (
  group: Key<Group>,
  name: Key<Name>,
) => Found | undefined;

type Import = () => Promise<object>;

/** An event's export is given only where it differs from its name. */
export function eventFinder(
  modules: readonly (readonly [load: Import, events: readonly Row<[key?: string]>[]])[],
): LazyFinder<string, Event> {
  const rows = modules.flatMap(([load, events]) =>
    events.map(([name, id, key = name]) => [name, id, key, load] as const),
  );
  const find = search("event", rows);
  return async (name) => {
    const row = find(name);
    return row && ((await row[3]()) as Record<string, Event>)[row[2]];
  };
}

export function bankFinder(rows: readonly Row<[load: Import]>[]): LazyFinder<string, Bank> {
  const find = search("bank", rows);
  return async (name) => {
    const row = find(name);
    return row && Object.values(await row[2]()).find(({ kind }) => kind === "bank");
  };
}

export function syncFinder<Found>(
  kind: string,
  rows: readonly Row<[sync: Found]>[],
): Finder<string, Found> {
  const find = search(kind, rows);
  return (name) => find(name)?.[2];
}

export function valueFinder<Found extends State | Switch>(
  kind: Found["kind"],
  groups: readonly Row<[group: Sync, values: readonly Row[]]>[],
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
