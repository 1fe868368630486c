import unit from "#unit/spatial/probe";
import { check } from "../checks.ts";
import { EMITTER, LISTENER, ofSameEngine } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import type { Listener } from "./listeners.ts";

/** Holds each listener's probe, which would otherwise be freed once the game had let go of it. */
const createProbes = (): Map<number, Emitter | null> => new Map();

/**
 * Measures distances from an emitter, such as the player's character, while panning stays with the
 * listener. Null, or disposing of that emitter, goes back to the listener.
 */
export function setDistanceProbe(listener: Audio | Listener, probe: Emitter | null): void {
  check("setDistanceProbe", "listener", listener, LISTENER);
  if (probe !== null) check("setDistanceProbe", "probe", probe, ofSameEngine(listener, EMITTER));
  perSession(listener.session, createProbes).set(listener.id, probe);
  if (probe && !probe.disposed) probe.send([unit, probe.id, listener.id]);
  else listener.send([unit, 0, listener.id]);
}
