import worklet from "#unit/worklet";
import type { AudioDiagnostic } from "../diagnostics.ts";
import { pause, retrying } from "../loading/retrying.ts";
import type { Session } from "../session.ts";
import type { WebLoader } from "../web-loader.ts";
import type * as Rest from "./rest-file.ts";

/** Long enough for a game to make its first posts, and then for their media to be heard. */
const QUIET_MS = 200;
const RETRY_MS = 4000;

/**
 * Sees to it that the rest of both threads' code follows their first files, without delaying a first
 * sound. The plug-in gives `importUrl`, as bundlers would rewrite an `import()` here.
 */
export function fetchRestLate(
  session: Session,
  loader: WebLoader,
  importUrl: (url: string) => Promise<typeof Rest>,
): Promise<unknown> | void {
  const { lifetime, held } = session.media;
  /** By part. One whose last attempt failed has an entry with no value. */
  const attempts = new Map<string, Promise<unknown> | undefined>();

  /** Only a file's first failure is reported, and never that of SIMD, which nothing needs. */
  function fetchPart(part: string, run?: (url: string) => Promise<unknown>): Promise<unknown> {
    const isQuiet = attempts.has(part) || part === "simd";
    const attempt =
      attempts.get(part) ??
      retrying(() => loader.runFile(`${worklet.name}-${part}.js`, run), lifetime).catch(
        (error: AudioDiagnostic) => {
          attempts.set(part, undefined);
          if (!isQuiet) session.receive(["diagnostic", error.code, error.message]);
          throw error;
        },
      );
    attempts.set(part, attempt);
    return attempt;
  }

  async function complete(): Promise<void> {
    const [host] = await Promise.all([fetchPart("host", importUrl), fetchPart("rest")]);
    (host as typeof Rest).install(session, loader);
  }

  async function completeWhenQuiet(wait: number): Promise<void> {
    await pause(wait, lifetime);
    await Promise.allSettled(held.values());
    await pause(QUIET_MS, lifetime);
    if (!session.disposed) completeSoon();
  }

  const completeSoon = (): void => void complete().catch(() => completeWhenQuiet(RETRY_MS));

  session.fetchPart = fetchPart;
  session.complete = loader.complete = complete;
  session.handlers.code = (): void => {
    // Once asked for, it is asked for until it comes.
    delete session.handlers.code;
    completeSoon();
  };
  // What an offline context renders must not depend on when a file came.
  if (!session.earlyPosts) return complete();
  if (session.context!.state === "running") void completeWhenQuiet(QUIET_MS);
  else completeSoon();
}
