import unit from "#unit/simd/enable";
import { pause } from "./loading/retrying.ts";
import type { Session } from "./session.ts";

/** Long enough for a game's first posts to be heard. */
const FIRST_SOUND_MS = 400;

function enable(session: Session): void {
  // Until the game has done anything the engine may not exist yet, and has nothing to mix.
  if (session.lastId) session.sendAt(undefined, [unit]);
  else session.outbox.urgent.push([session.linker.encode([unit])[0]]);
}

/** Has the SIMD loops take over once their code has come. If it does not, the plain ones play on. */
export function startSimd(session: Session, code: Promise<unknown>): Promise<void> {
  const starting = code.then(
    () => enable(session),
    () => {},
  );
  // What an offline context renders must not depend on when a file came.
  if (!session.earlyPosts) session.supplies.add(starting);
  return starting;
}

/** With no bundler plug-in. A file is fetched on its own, so that no command waits for it. */
export async function unlinkedSimdCode(session: Session): Promise<void> {
  if (session.earlyPosts) await pause(FIRST_SOUND_MS, session.media.lifetime);
  if (!unit.text && !session.disposed) await session.transport.addUnits([...unit.needs!, unit]);
}
