import unit from "#unit/sources/synth-one";
import { plugin, type PluginRecord } from "../plugin.ts";

type Waveform = "sine" | "triangle" | "square" | "saw";

export interface SynthOneSettings {
  /** In the second mode, `noteFrequency` stands in for the base frequency unless it is 0. */
  frequencyMode?: "base" | "midiNote";
  /** Hz. A curve sets it from the note. */
  noteFrequency?: number;
  /** Hz, 20 to 20000. */
  baseFrequency: number;
  /** Whether the two oscillators are added or multiplied. */
  operation: "add" | "ring";
  /** dB, −96 to 24. */
  outputLevel: number;
  noiseColor: "white" | "pink" | "red" | "purple";
  /** dB, −96 (off) to 24. */
  noiseLevel: number;
  /** How much the second oscillator modulates the frequency of the first, 0 to 100. */
  fmAmount: number;
  /** Lessens the aliasing of FM and ring modulation. */
  oversampling: boolean;
  osc1Waveform: Waveform;
  osc1Invert: boolean;
  /** Cents, −3600 to 3600. */
  osc1Transpose: number;
  /** dB, −96 to 24. */
  osc1Level: number;
  /** The percentage of a square wave that is high. */
  osc1Pwm: number;
  osc2Waveform: Waveform;
  osc2Invert: boolean;
  osc2Transpose: number;
  osc2Level: number;
  osc2Pwm: number;
}

/** Wwise Synth One. It plays until it is stopped. */
export function synthOne(settings: SynthOneSettings): PluginRecord {
  return plugin(unit, settings);
}
