import unit from "#unit/effects/meter";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface MeterSettings {
  /** Seconds to rise 10 dB, 0 to 10. */
  attack: number;
  /** Seconds to fall 10 dB, 0 to 10. */
  release: number;
  /** The lowest level written: dB, −96.3 to 0. */
  min: number;
  /** The highest level written: dB, −96.3 to 12. */
  max: number;
  /** Seconds before a fall begins, 0 to 10. */
  hold: number;
  /** The level never falls. */
  infiniteHold: boolean;
  mode: "peak" | "rms";
  scope: "global" | "emitter";
  /** Counts the gain between the meter and the output. */
  applyDownstreamVolume: boolean;
  /** The ID of the game parameter. */
  parameter: number;
}

/** Wwise Meter: passes sound unchanged, and writes its level in dB to a game parameter. */
export function meter(settings: MeterSettings): PluginRecord {
  return plugin(unit, settings);
}
