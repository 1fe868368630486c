import type { Linked } from "../../link/records.ts";
import { Linker } from "../linker.ts";

/** The records that stand for one object share a slot, which holds the newest. */
interface Slot {
  latest: Linked;
}

let slots: { byKey: Map<string, Slot>; byRecord: WeakMap<object, Slot> } | undefined;

function latest(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(latest);
  if (typeof value !== "object" || !value) return value;
  if ("kind" in value) return slots!.byRecord.get(value)?.latest ?? value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, latest(part)]));
}

function redirectLinkers(): void {
  const { encode } = Linker.prototype;
  Linker.prototype.encode = function (command): string[] {
    return encode.call(this, latest(command) as unknown[]);
  };
  Linker.prototype.encodedFor = function (roots): Linked[] {
    // A newer record may have arrived since the command was encoded.
    const encoded = new Set(this.records);
    return (latest(roots) as Linked[]).filter((root) => encoded.has(root));
  };
}

/**
 * In development, each generated module calls this as it runs. A game keeps the records that it
 * first imported, so from now on those stand for these.
 */
export function replaceRecords(
  title: number,
  path: string,
  exports: Record<string, unknown>,
): void {
  if (!slots) redirectLinkers();
  slots ??= { byKey: new Map(), byRecord: new WeakMap() };
  for (const [name, value] of Object.entries(exports)) {
    const record = value as Linked & { id?: number };
    const id = record.kind === "bank" ? `${path} ${name}` : record.id;
    // A node shares its kind and ID with its scope, and no game names either.
    if (typeof record.kind !== "string" || record.kind === "node" || id === undefined) continue;
    const key = `${title} ${record.kind} ${id}`;
    const slot = slots.byKey.get(key) ?? { latest: record };
    slot.latest = record;
    slots.byKey.set(key, slot);
    slots.byRecord.set(record, slot);
  }
}

type Finder = (...names: unknown[]) => unknown;

const finders = /* @__PURE__ */ new Map<string, Finder>();

/** Stands for the newest finder that has been given under this key. */
export function liveFinder(key: string, finder: Finder): Finder {
  finders.set(key, finder);
  return (...names) => finders.get(key)!(...names);
}

const tables = /* @__PURE__ */ new Map<string, object[]>();

/** The calls that a game first imported keep their tables of names, so those become this one. */
export function replaceTable(key: string, table: object): void {
  const earlier = tables.get(key) ?? [];
  for (const old of earlier) Object.assign(old, table);
  tables.set(key, [...earlier, table]);
}

export function closeOverlay(): void {
  globalThis.document?.querySelector<Element & { close(): void }>("vite-error-overlay")?.close();
}
