import unit from "#unit/effects/time-stretch";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface TimeStretchSettings {
  /** Frames at 48 kHz, 256 to 8192. */
  windowSize: number;
  /** Percent of the original duration, 25 to 1600. */
  stretch: number;
  /** Percent either way, 0 to 200, drawn once a play. */
  stretchRandom: number;
  /** Cents, −4800 to 4800. */
  pitch: number;
  /** Cents either way, 0 to 4800, drawn once a play. */
  pitchRandom: number;
  /** dB, −24 to 24. */
  outputGain: number;
  /** Absent is "classic", which blurs attacks more and makes noise about 3 dB quieter. */
  stretchMode?: "classic" | "transientPreserving";
}

/** Wwise Time Stretch. It changes the length of a voice, so a bus cannot hold it. */
export function timeStretch(settings: TimeStretchSettings): PluginRecord {
  return plugin(unit, settings);
}
