import type { Session } from "./session.ts";

function startEchoes(session: Session): (() => void)[] {
  const waiting: (() => void)[] = [];
  session.handlers.echo = () => waiting.shift()?.();
  session.cleanUps.push(() => waiting.forEach((resolve) => resolve()));
  return waiting;
}

/** Resolves once the engine has applied every command so far. */
export function echo(session: Session): Promise<void> {
  return new Promise((resolve) => {
    if (session.disposed) return resolve();
    (session.echoes ??= startEchoes(session)).push(resolve);
    session.send(["echo"]);
  });
}
