// What the generated `names.ts` knows, in the form that calls look it up. Each kind has a table of
// its own, so that a game ships only those that its calls need.
import type { GroupRows, Rows } from "../../link/lookup/finders.ts";
import { nearest } from "../../link/lookup/nearest.ts";
import { search, type Row } from "../../link/lookup/search.ts";
import type { State, Switch } from "../../link/records.ts";

export type NameOrId = string | number;

/** @internal */
export class UnknownName extends RangeError {
  readonly code = "WARN_UNKNOWN_NAME";
}

export interface Table<Found> {
  readonly rows: Rows<Found>;
  find(key: NameOrId): Row<[Found]> | undefined;
  /** Throws for an unknown name. */
  get(key: NameOrId): Found;
}

/** @internal */
export const isName = (value: unknown): value is NameOrId =>
  typeof value === "string" || typeof value === "number";

/** @internal */
export function unknownName(kind: string, key: NameOrId, rows: readonly Row[]): UnknownName {
  const names = rows.map(([name]) => name);
  const near = typeof key === "string" && nearest(key, names);
  const hint = near ? ` The nearest is ${JSON.stringify(near)}.` : "";
  const shown = typeof key === "string" ? JSON.stringify(key) : key;
  return new UnknownName(`There is no ${kind} ${shown}.${hint}`);
}

export function tableOf<Found>(kind: string, rows: Rows<Found>): Table<Found> {
  const find = search(kind, rows, () => {});
  // A game may repeat a wrong name with every frame, and finding the nearest is slow.
  const errors = new Map<NameOrId, UnknownName>();
  return {
    rows,
    find,
    get(key): Found {
      const row = find(key);
      if (row) return row[2];
      if (!errors.has(key)) errors.set(key, unknownName(kind, key, rows));
      throw errors.get(key);
    },
  };
}

/** A table of groups, each of which is a table of its values. */
export type GroupTable<Value> = Table<Table<Value>>;

export function groupTableOf<Value extends State | Switch>(
  kind: Value["kind"],
  groups: GroupRows,
): GroupTable<Value> {
  return tableOf(
    `${kind} group`,
    groups.map(([groupName, groupId, group, values]) => [
      groupName,
      groupId,
      tableOf(
        `${groupName} ${kind}`,
        values.map(([name, id]) => [name, id, { kind, group, id } as Value]),
      ),
    ]),
  );
}
