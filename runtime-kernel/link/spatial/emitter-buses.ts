import unit from "#unit/spatial/emitter-buses";
import type { Feature } from "../records.ts";

export interface EmitterBusesSettings {
  /** By ID: each bus that positions the sound, and those on the way there. */
  readonly buses: readonly number[];
}

/** Runs these buses once for each emitter. It follows a sound's sends, and precedes its positioning. */
export function emitterBuses(settings: EmitterBusesSettings): Feature {
  return { kind: "emitterBuses", unit, ...settings };
}
