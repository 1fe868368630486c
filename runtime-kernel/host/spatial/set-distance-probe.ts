import unit from "#unit/spatial/probe";
import type { Audio, Emitter } from "../handles.ts";

/**
 * Measures distances from an emitter, such as the player's character, while panning stays with the
 * listener. Null, or disposing of that emitter, goes back to the listener.
 */
export function setDistanceProbe(audio: Audio, probe: Emitter | null): void {
  audio.session.send([unit, probe && !probe.disposed ? probe.id : 0]);
}
