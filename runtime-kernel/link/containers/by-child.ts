import type { Node } from "../records.ts";

/** What a container holds for some of its children. */
export type ByChild<Value> = readonly (readonly [child: Node, value: Value])[];

export function byChildId<Value>(values: ByChild<Value>): Record<number, Value> {
  return Object.fromEntries(values.map(([{ id }, value]) => [id, value]));
}
