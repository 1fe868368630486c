import unit from "#unit/spatial/probe";
import type { Audio, Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";

/** Holds the probe, which would otherwise be freed once the game had let go of it. */
const createProbe = (): { emitter?: Emitter | null } => ({});

/**
 * Measures distances from an emitter, such as the player's character, while panning stays with the
 * listener. Null, or disposing of that emitter, goes back to the listener.
 */
export function setDistanceProbe(audio: Audio, probe: Emitter | null): void {
  perSession(audio.session, createProbe).emitter = probe;
  audio.session.send([unit, probe && !probe.disposed ? probe.id : 0]);
}
