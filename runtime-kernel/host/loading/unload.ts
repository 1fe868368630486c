import unit from "#unit/loading/unload";
import type { Bank, Event, Linked, Media } from "../../link/records.ts";
import { check, checkList } from "../checks.ts";
import { echo } from "../echo.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { LOADABLE } from "../record-rules.ts";
import { mark } from "./keeping.ts";
import { neededBy, reach } from "./reach.ts";

const eventsOf = (items: Iterable<Linked>): Linked[] =>
  [...items].flatMap((item) => (item as Partial<Bank>).events ?? [item]);

/**
 * Frees the media of events or banks, but for what other loaded events share. Sounds that are
 * playing go on, and a later post loads on demand.
 */
export async function unload(audio: Audio, ...items: (Event | Bank)[]): Promise<void> {
  check("unload", "audio", audio, AUDIO);
  checkList("unload", "items", items, LOADABLE);
  const { session } = audio;
  // It must not overtake a `load` that waits for this. A failure has been reported.
  if (!session.loading) await session.complete!().catch(() => {});
  const { linker } = session;
  const { loaded } = session.media;
  const linked = new Set(linker.records);
  const leaving = new Set(eventsOf(items).filter((event) => linked.has(event)));
  const staying = eventsOf(loaded).filter((event) => !leaving.has(event));
  loaded.clear();
  for (const event of staying) loaded.add(event);

  // Every language counts, since the game may have changed it after loading.
  const languages = linker.records.flatMap(
    (record) => (record as { variants?: [string][] }).variants?.map(([name]) => name) ?? [],
  );
  const reached = new Set(
    [undefined, ...new Set(languages)].flatMap((language) => [
      ...reach(session, [...leaving], language, true),
    ]),
  );
  const { held, pending, kept } = session.media;
  const shared = new Set(neededBy(session, [...loaded]));
  const freed = [...new Set([...held.keys(), ...kept])].filter(
    (media) => reached.has(media) && !shared.has(media),
  );
  const free = (some: Media[]): void => {
    const unwanted = some.filter((media) => !kept.has(media) && !pending.has(media));
    for (const media of unwanted) held.delete(media);
    // Inside `at` too: the game thread has already forgotten them.
    session.sendAt(undefined, [unit, unwanted]);
  };
  for (const media of freed) {
    mark(session, media, false);
    // A sound may be waiting for it, so it is freed when it comes. Nothing here waits for that.
    if (pending.has(media))
      held.get(media)!.then(
        () => free([media]),
        () => {},
      );
  }
  free(freed);
  await echo(session);
}
