import unit from "#unit/loading/awaited-event";
import type { Event } from "../../link/records.ts";
import type { Import } from "../../link/lookup/finders.ts";
import { codedError } from "../diagnostics.ts";
import { POSTER } from "../handle-rules.ts";
import type { Playing, Poster } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import { pause, retrying } from "../loading/retrying.ts";
import type { Session } from "../session.ts";
import { importInto, type EventTable } from "./event-table.ts";
import { isName } from "./tables.ts";

const ENDLESS_RETRY_MS = 4000;

/** The posts that wait for one module, by their stand-in. */
type Waiting = Map<Event, Playing[]>;

const createWaiting = (): Map<Import, Waiting> => new Map();

/**
 * Goes on with an import that is under way, through a few retries. `flush` waits for it, as does a
 * headless engine's clock. It rejects with what it reports.
 */
export function finishImport(
  session: Session,
  events: EventTable,
  load: Import,
  first: Promise<unknown[]>,
): Promise<unknown[]> {
  const attempt = async (failures: number): Promise<unknown[]> =>
    failures ? importInto(events, load) : first;
  const importing = retrying(attempt, session.media.lifetime)
    .catch((cause) => {
      const error = codedError("ERR_CODE_LOAD", `Cannot load a bank's code: ${cause}`);
      session.receive(["diagnostic", error.code, error.message]);
      throw error;
    })
    .finally(() => session.supplies.delete(importing));
  session.supplies.add(importing);
  return importing;
}

async function supply(
  session: Session,
  events: EventTable,
  load: Import,
  first: Promise<unknown[]>,
): Promise<void> {
  const byModule = perSession(session, createWaiting);
  const waiting: Waiting = new Map();
  const { arrived } = events;
  const isWanted = (standIn: Event): boolean =>
    waiting.get(standIn)!.some(({ id }) => session.endings.has(id));
  byModule.set(load, waiting);

  await finishImport(session, events, load, first).catch(() => {});
  for (;;) {
    // The game would not post an endless event again, so that one never gives up.
    const settled = [...waiting.keys()].filter(
      (standIn) => arrived.has(standIn.id) || !standIn.endless || !isWanted(standIn),
    );
    const outcomes = settled.map((standIn) => [standIn, arrived.get(standIn.id) ?? null]);
    session.sendAt(undefined, [unit, outcomes]);
    for (const standIn of settled) waiting.delete(standIn);
    if (!waiting.size || session.disposed) break;
    await pause(ENDLESS_RETRY_MS, session.media.lifetime);
    await Promise.allSettled([importInto(events, load)]);
  }
  byModule.delete(load);
}

/** The same poster, whose posts wait in the engine for their event. */
function deferring<Owner extends Poster>(poster: Owner): Owner {
  const start: Poster["start"] = (standIn, performer, settings) =>
    poster.start(standIn, [unit, performer], settings);
  return Object.assign(Object.create(poster), { start });
}

/** Makes a post of the event with this name or, while its code is on the way, of a stand-in. */
export function postNamed<Owner extends Poster>(
  poster: Owner,
  events: EventTable,
  name: unknown,
  post: (poster: Owner, event: Event) => Playing,
): Playing {
  if (!isName(name) || !POSTER.isType(poster)) return post(poster, name as Event);
  const { session } = poster;
  const { outline, load } = events.get(name);
  const byModule = perSession(session, createWaiting);
  if (!events.arrived.has(outline.id) && !byModule.has(load)) {
    const module = importInto(events, load);
    if (module instanceof Promise) void supply(session, events, load, module);
  }
  const event = events.arrived.get(outline.id);
  if (event) return post(poster, event);

  const waiting = byModule.get(load)!;
  const known = [...waiting.keys()].find(({ id }) => id === outline.id);
  const standIn = known ?? { ...outline };
  const playing = post(deferring(poster), standIn);
  const others = waiting.get(standIn)?.filter(({ id }) => session.endings.has(id)) ?? [];
  waiting.set(standIn, [...others, playing]);
  return playing;
}
