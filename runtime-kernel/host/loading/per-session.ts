import type { Session } from "../session.ts";

let states: WeakMap<Session, Map<object, unknown>> | undefined;

/** A session's one instance of some state, made on first use. */
export function perSession<State>(session: Session, create: (session: Session) => State): State {
  states ??= new WeakMap();
  const own = states.get(session) ?? new Map<object, unknown>();
  states.set(session, own);
  if (!own.has(create)) own.set(create, create(session));
  return own.get(create) as State;
}
