import worklet from "#unit/worklet";
import type { AudioDiagnostic } from "../diagnostics.ts";
import { perSession } from "../loading/per-session.ts";
import { pause } from "../loading/retrying.ts";
import type { Session } from "../session.ts";

/** Long enough for a game to make its first posts, and then for their media to be heard. */
const QUIET_MS = 200;
const RETRY_MS = 4000;

/** By part. One whose last attempt failed has an entry with no value. */
const createAttempts = (): Map<string, Promise<void> | undefined> => new Map();

/** Brings one of a build's late files to the engine. Only its first failure is reported. */
export function fetchPart(session: Session, part: string): Promise<void> {
  const attempts = perSession(session, createAttempts);
  const isRetry = attempts.has(part);
  const attempt =
    attempts.get(part) ??
    session.transport
      .addUnits([{ kind: "unit", name: `${worklet.name}-${part}` }])
      .catch((error: AudioDiagnostic) => {
        attempts.set(part, undefined);
        if (!isRetry) session.receive(["diagnostic", error.code, error.message]);
        throw error;
      });
  attempts.set(part, attempt);
  return attempt;
}

async function fetchRestWhenQuiet(session: Session, wait = QUIET_MS): Promise<void> {
  const { lifetime, held } = session.media;
  await pause(wait, lifetime);
  await Promise.allSettled(held.values());
  await pause(QUIET_MS, lifetime);
  if (session.disposed) return;
  fetchPart(session, "rest").catch(() => fetchRestWhenQuiet(session, RETRY_MS));
}

/** Sees to it that the rest of the engine follows its first file, without delaying a first sound. */
export function completeEngine(session: Session, isOffline: boolean): Promise<void> | void {
  session.handlers.code = (part: string) => fetchPart(session, part).catch(() => {});
  // What an offline context renders must not depend on when a file came.
  if (isOffline) return fetchPart(session, "rest");
  void fetchRestWhenQuiet(session);
}
