import unit from "#unit/effects/harmonizer";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { ShiftFilterSettings, ShiftMixSettings } from "./shift.ts";

export interface HarmonizerSettings
  extends ShiftMixSettings, ShiftFilterSettings<"voice1Filter" | "voice2Filter"> {
  /** Frames at 48 kHz, 256 to 4096: the latency of the wet signal. */
  windowSize: number;
  /** A voice without this key is off for good. */
  voice1On?: boolean;
  /** Cents, −2400 to 2400. */
  voice1Pitch?: number;
  /** dB, −96 to 24. */
  voice1Gain?: number;
  voice2On?: boolean;
  voice2Pitch?: number;
  voice2Gain?: number;
}

/** Wwise Harmonizer. */
export function harmonizer(settings: HarmonizerSettings): PluginRecord {
  return plugin(unit, settings);
}
