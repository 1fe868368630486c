import unit from "#unit/sources/tone-generator";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface ToneGeneratorSettings {
  /** dB, −96.3 to 0. */
  gain: number;
  /** It is for the subwoofer alone, and this is its gain in surround. */
  lfeOnlyGain?: number;
  waveform: "sine" | "triangle" | "square" | "saw" | "whiteNoise" | "pinkNoise";
  /** Hz, 20 to 20000. */
  startFrequency: number;
  /** Hz, −12000 to 0: each play adds an offset drawn between this and `startRandomMax`. */
  startRandomMin?: number;
  /** Hz, 0 to 12000. */
  startRandomMax?: number;
  /** Moves to the stop frequency over each pass. */
  sweep: boolean;
  sweepType?: "linear" | "logarithmic";
  stopFrequency?: number;
  stopRandomMin?: number;
  stopRandomMax?: number;
  /** Whether `duration` or the envelope sets the length. */
  mode: "fixed" | "envelope";
  /** Seconds, 0.001 to 3600. */
  duration?: number;
  /** Seconds, 0 to 3600, as are the other times. */
  attack?: number;
  decay?: number;
  sustainTime?: number;
  /** dB, −96.3 to 0. */
  sustainLevel?: number;
  release?: number;
}

/** Wwise Tone Generator. As in Wwise, only the gain and the two frequencies change while it plays. */
export function toneGenerator(settings: ToneGeneratorSettings): PluginRecord {
  return plugin(unit, settings);
}
