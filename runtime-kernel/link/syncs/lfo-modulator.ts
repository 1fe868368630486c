import unit from "#unit/modulators/lfo";
import type { Written } from "../names.ts";
import type { Sync } from "../records.ts";
import { LFO_WAVEFORMS, modulator, type ModulatorSettings } from "./modulator.ts";

/** Percentages are 0 to 100, the attack is seconds and the phase is degrees. */
export interface LfoSettings extends ModulatorSettings {
  readonly depth: number;
  readonly frequency: number;
  /** An index of `LFO_WAVEFORMS`, so that a curve can change it. */
  readonly waveform: number;
  readonly smoothing: number;
  readonly pulseWidth: number;
  readonly attack: number;
  readonly initialPhase: number;
}

/** A curve's input that oscillates within 0 to 1. */
export function lfoModulator(
  written: Written<LfoSettings, { waveform: (typeof LFO_WAVEFORMS)[number] }>,
): Sync {
  const settings: LfoSettings = { ...written, waveform: LFO_WAVEFORMS.indexOf(written.waveform) };
  return modulator(unit, settings);
}
