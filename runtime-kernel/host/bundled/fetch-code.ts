import awaitedCode from "#unit/loading/awaited-code";
import type { UnitCode } from "../../link/unit.ts";
import { neededBy } from "../loading/reach.ts";
import { pause } from "../loading/retrying.ts";
import type { Session } from "../session.ts";

/** What can open with more media than this, and longer, chooses among it: most would be in vain. */
const MOST_PREFETCHED = 4;
const MOST_FRAMES = 250_000;
const RETRY_MS = 1000;

/** Fetches the media of a node that waits for its code. */
function prefetch(session: Session, number: number): void {
  const needed = neededBy(session, [session.linker.records[number]]);
  const frames = needed.reduce((sum, media) => sum + media.frames, 0);
  if (needed.length > MOST_PREFETCHED && frames > MOST_FRAMES) return;
  for (const media of needed) session.media.load(media).catch(() => {});
}

/** Tells the engine of each attempt at a unit's file. It is asked for again only while something plays. */
async function follow(session: Session, unit: UnitCode, loading: Promise<unknown>): Promise<void> {
  session.supplies.add(loading);
  const [{ status }] = await Promise.allSettled([loading]);
  session.supplies.delete(loading);
  session.sendAt(undefined, [awaitedCode, unit]);
  if (status === "fulfilled") return;
  session.awaitedFiles!.delete(unit.part!);
  do await pause(RETRY_MS, session.media.lifetime);
  while (!session.disposed && !session.endings.size);
  if (!session.disposed) void fetchCode(session, unit);
}

/** A bundler plug-in gives this to each unit that is not in the engine's first file. */
export function fetchCode(session: Session, unit: UnitCode): Promise<unknown> {
  if (!session.awaitedFiles) {
    // The engine must be holding back what lacks its code before it hears of the first post.
    session.outbox.urgent.push([session.linker.encode([awaitedCode])[0]]);
    session.handlers.prefetch = (number: number) => prefetch(session, number);
  }
  const files = (session.awaitedFiles ??= new Map());
  if (!files.has(unit.part!)) {
    files.set(
      unit.part!,
      Promise.all(["rest", unit.part!].map((part) => session.fetchPart!(part))),
    );
    void follow(session, unit, files.get(unit.part!));
  }
  return files.get(unit.part!);
}
