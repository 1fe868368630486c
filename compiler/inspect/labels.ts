import { descriptionKey, nameOrId, type NamedKind } from "../model/names.ts";
import type { SyncGroup } from "../model/nodes.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { line, type Outline } from "./outline.ts";

/** An object's name or, for one that has none, its ID. */
export function label({ descriptions }: Title, kind: NamedKind, id: Id): string {
  return descriptions.get(descriptionKey(kind, id))?.name ?? String(id);
}

export function groupLabel({ descriptions }: Title, { kind, id }: SyncGroup): string {
  return nameOrId(descriptions, `${kind}Group`, id);
}

export function valueLabel({ descriptions }: Title, { kind, id }: SyncGroup, value: Id): string {
  return value === 0 ? "*" : nameOrId(descriptions, kind, value, id);
}

export function pathLines({ descriptions }: Title, kind: NamedKind, id: Id): Outline[] {
  const path = descriptions.get(descriptionKey(kind, id))?.path;
  return path ? [line(`path: ${path}`)] : [];
}

export function noteLines({ descriptions }: Title, kind: NamedKind, id: Id): Outline[] {
  const notes = descriptions.get(descriptionKey(kind, id))?.notes;
  return notes ? [line(`notes: ${notes.trim().replace(/\s+/g, " ")}`)] : [];
}
