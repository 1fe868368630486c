import { consoleReporter } from "../diagnostics.ts";
import { hashed } from "../names.ts";

/** One of a title's names, any other text, or an ID. */
export type Key<Name> = Name | (string & {}) | number;

export type Row<Rest extends unknown[] = unknown[]> = readonly [name: string, id: number, ...Rest];

/** Finds a row by its name in any case or by its ID. By default it warns once of each key that has none. */
export function search<Found extends Row>(
  kind: string,
  rows: readonly Found[],
  report = consoleReporter(),
): (key: string | number) => Found | undefined {
  let index: Map<string, Found> | undefined;
  return (key) => {
    index ??= new Map([
      ...rows.map((row) => [`${row[1]}`, row] as const),
      ...rows.map((row) => [row[0].toLowerCase(), row] as const),
      ...rows.map((row) => [row[0], row] as const),
    ]);
    const text = `${key}`;
    const found = index.get(text) ?? index.get(text.toLowerCase()) ?? index.get(`${hashed(text)}`);
    if (!found) report({ code: "WARN_UNKNOWN_NAME", message: `names.ts has no ${kind} "${key}".` });
    return found;
  };
}
