import unit from "#unit/modulators/note-off-envelope";
import type { Sync } from "../records.ts";
import type { EnvelopeSettings } from "../syncs/envelope-modulator.ts";
import { modulator } from "../syncs/modulator.ts";

/** An envelope whose attack begins at a note's end. */
export function noteOffEnvelope(settings: EnvelopeSettings): Sync {
  return modulator(unit, settings);
}
