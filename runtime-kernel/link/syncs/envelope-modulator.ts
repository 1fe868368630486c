import unit from "#unit/modulators/envelope";
import type { Sync } from "../records.ts";
import { modulator, type ModulatorSettings } from "./modulator.ts";

/** Times are seconds, and the curve and the level are 0 to 100. */
export interface EnvelopeSettings extends ModulatorSettings {
  readonly attack: number;
  readonly attackCurve: number;
  readonly decay: number;
  readonly sustainLevel: number;
  /** Without it, the envelope sustains until an action releases it. */
  readonly sustainTime?: number;
  readonly release: number;
}

/** A curve's input that rises from 0 to 1 and falls back. */
export function envelopeModulator(settings: EnvelopeSettings): Sync {
  return modulator(unit, settings);
}
