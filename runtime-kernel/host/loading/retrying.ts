import type { Session } from "../session.ts";

/** The first retry is at once, since it is the one that goes past a cached error. */
const RETRY_DELAYS_MS = [0, 250, 1000];

/** Resolves after a time, or when the session is disposed of. */
export function pause({ cleanUps }: Session, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      cleanUps.splice(cleanUps.indexOf(cancel), 1);
      resolve();
    }, milliseconds);
    const cancel = (): void => resolve(clearTimeout(timer));
    cleanUps.push(cancel);
  });
}

/** Makes a few attempts at what comes over a network. Files on disk get one. */
export async function retrying<Result>(
  session: Session,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (const delay of session.transport.download ? RETRY_DELAYS_MS : []) {
    try {
      return await attempt();
    } catch (error) {
      if (!session.disposed) await pause(session, delay);
      if (session.disposed) throw error;
    }
  }
  return attempt();
}
