import type { Linked, Media } from "../../link/records.ts";
import type { Session } from "../session.ts";

/** Brings records and their code to the engine. It throws what it reports. */
export function link(session: Session, records: readonly Linked[]): void {
  const error = session.sendAt(undefined, ["link", records]);
  if (error) throw error;
}

/** Every record that playing the roots could need; they must have been linked. */
export function reach(
  { linker }: Session,
  roots: readonly Linked[],
  language: string | undefined,
  whole = false,
): Set<Linked> {
  const reached = new Set(linker.encodedFor?.(roots) ?? roots);
  for (const record of reached) {
    const next = record.preload?.(language, whole) ?? linker.entries.get(record)!.references;
    for (const reference of next) reached.add(reference);
  }
  return reached;
}

/** The media that playing the roots needs to start or, if `whole`, to play to the end. */
export function neededBy(session: Session, roots: readonly Linked[], whole?: boolean): Media[] {
  const reached = [...reach(session, roots, session.options.language, whole)];
  return reached.filter((record): record is Media => record.kind === "media");
}
