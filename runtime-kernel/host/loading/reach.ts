import type { Linked, Media } from "../../link/records.ts";
import type { UnitCode } from "../../link/unit.ts";
import { sentFields, type Linker } from "../linker.ts";
import type { Session } from "../session.ts";

/** Brings records and their code to the engine. It throws what it reports. */
export function link(session: Session, records: readonly Linked[]): void {
  const error = session.sendAt(undefined, ["link", records]);
  if (error) throw error;
}

/** Records never change, so each copy of this module finds the same. */
let known: WeakMap<Linked, Linked[]> | undefined;

/** The records and units that a linked record points at. */
export function mentionsOf(linker: Linker, record: Linked): Linked[] {
  known ??= new WeakMap();
  if (!known.has(record)) known.set(record, findMentions(linker, record));
  return known.get(record)!;
}

function findMentions(linker: Linker, record: Linked): Linked[] {
  const mentions: Linked[] = [];
  function visit(written: unknown): void {
    const value = linker.resolved(written);
    if (typeof value !== "object" || !value) return;
    if ((value as Linked).kind) mentions.push(value as Linked);
    else Object.values(value).forEach(visit);
  }
  for (const [, value] of sentFields(record)) visit(value);
  return mentions;
}

export const isUnit = (mentioned: Linked): mentioned is UnitCode => mentioned.kind === "unit";

/** Every record that playing the roots could need; they must have been linked. */
export function reach(
  { linker }: Session,
  roots: readonly Linked[],
  language: string | undefined,
  whole = false,
): Set<Linked> {
  const reached = new Set(linker.encodedFor?.(roots) ?? roots);
  for (const record of reached) {
    const next = record.preload?.(language, whole) ?? mentionsOf(linker, record);
    for (const reference of next) if (!isUnit(reference)) reached.add(reference);
  }
  return reached;
}

/** The media that playing the roots needs to start or, if `whole`, to play to the end. */
export function neededBy(session: Session, roots: readonly Linked[], whole?: boolean): Media[] {
  const reached = [...reach(session, roots, session.options.language, whole)];
  return reached.filter((record): record is Media => record.kind === "media");
}
