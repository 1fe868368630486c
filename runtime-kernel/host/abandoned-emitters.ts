import type { Emitter } from "./handles.ts";
import { perSession } from "./loading/per-session.ts";
import type { Session } from "./session.ts";

const createRegistry = (session: Session): FinalizationRegistry<number> =>
  new FinalizationRegistry((id) => session.forgetEmitter(id));

/** An emitter that the game lets go of is freed when it is collected, as `dispose` would free it. */
export function freeWhenAbandoned(emitter: Emitter): Emitter {
  perSession(emitter.session, createRegistry).register(emitter, emitter.id);
  return emitter;
}
