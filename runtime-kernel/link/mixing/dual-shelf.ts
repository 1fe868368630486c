import unit from "#unit/shelf/properties";
import type { Feature, Modifier } from "../records.ts";

/** Each is the gain of the highs, in dB. */
export interface DualShelfSettings {
  readonly outputBusShelf?: number;
  readonly gameSendShelf?: number;
  readonly modifiers?: readonly Modifier[];
}

/** The dual-shelf filters on the ways out of a sound or a bus. */
export function dualShelf(settings: DualShelfSettings): Feature {
  return { kind: "dualShelf", unit, ...settings };
}
