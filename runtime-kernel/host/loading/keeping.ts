// `load` and `flush`, and the media that they keep in the engine until it is unloaded.
import type { Rehearsal } from "../../link/effects/rehearsed.ts";
import type { Linked, Media } from "../../link/records.ts";
import { checkList } from "../checks.ts";
import { echo } from "../echo.ts";
import { LOADABLE } from "../record-rules.ts";
import type { Session } from "../session.ts";
import { isUnit, link, mentionsOf, neededBy, reach } from "./reach.ts";

/** Says whether media is to stay until it is unloaded. */
export function mark(session: Session, media: Media, isKept: boolean): void {
  const { kept } = session.media;
  if (isKept === kept.has(media)) return;
  if (isKept) kept.add(media);
  else kept.delete(media);
  session.send(["define", media, [["kept", isKept]]]);
}

/** Loads the roots' media, marked so that the engine keeps it until it is unloaded. */
export function keep(session: Session, roots: readonly Linked[], whole?: boolean): Promise<void>[] {
  const needed = neededBy(session, roots, whole);
  for (const media of needed) mark(session, media, true);
  let marked: Promise<void> | undefined;
  return needed.map(async (media) => {
    await session.media.load(media);
    await (marked ??= echo(session));
    // The engine may have evicted it just before it saw the mark.
    if (session.media.kept.has(media)) await session.media.load(media);
  });
}

/** Fetches what is still missing of the code and media that linked records need. */
function bring(session: Session, roots: readonly Linked[], whole?: boolean): unknown[] {
  const code = [...reach(session, roots, session.options.language, whole)]
    .flatMap((record) => mentionsOf(session.linker, record).filter(isUnit))
    .map((unit) => unit.fetchCode?.(session as never, unit));
  return [...code, ...keep(session, roots, whole)];
}

export async function load(session: Session, items: readonly Linked[]): Promise<void> {
  checkList("load", "items", items, LOADABLE);
  if (session.disposed) return;
  link(session, items);
  for (const item of items) session.media.loaded.add(item);
  await Promise.all(bring(session, items));
  for (const record of reach(session, items, session.options.language)) {
    if (record.kind === "rehearsal") session.sendAt(undefined, [(record as Rehearsal).unit]);
  }
  session.loading!.rehearse?.(items);
  await echo(session);
}

export async function flush(session: Session): Promise<void> {
  const events = session.linker.records.filter(({ kind }) => kind === "event");
  await Promise.allSettled([...bring(session, events, true), ...session.supplies]);
  await echo(session);
}
