import unit from "#unit/modulators/lfo";
import type { Sync } from "../records.ts";
import { modulator, type ModulatorSettings } from "./modulator.ts";

/** Percentages are 0 to 100, the attack is seconds and the phase is degrees. */
export interface LfoSettings extends ModulatorSettings {
  readonly depth: number;
  readonly frequency: number;
  /** 0 sine, 1 triangle, 2 square, 3 saw up, 4 saw down, 5 random. */
  readonly waveform: number;
  readonly smoothing: number;
  readonly pulseWidth: number;
  readonly attack: number;
  readonly initialPhase: number;
}

/** A curve's input that oscillates within 0 to 1. */
export function lfoModulator(settings: LfoSettings): Sync {
  return modulator(unit, settings);
}
