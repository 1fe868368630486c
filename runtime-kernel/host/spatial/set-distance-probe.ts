import unit from "#unit/spatial/probe";
import { check } from "../checks.ts";
import { AUDIO, EMITTER, ofSameEngine } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";

/** Holds the probe, which would otherwise be freed once the game had let go of it. */
const createProbe = (): { emitter?: Emitter | null } => ({});

/**
 * Measures distances from an emitter, such as the player's character, while panning stays with the
 * listener. Null, or disposing of that emitter, goes back to the listener.
 */
export function setDistanceProbe(audio: Audio, probe: Emitter | null): void {
  check("setDistanceProbe", "audio", audio, AUDIO);
  if (probe !== null) check("setDistanceProbe", "probe", probe, ofSameEngine(audio, EMITTER));
  perSession(audio.session, createProbe).emitter = probe;
  const owner = probe && !probe.disposed ? probe : audio;
  owner.send([unit, owner.id]);
}
