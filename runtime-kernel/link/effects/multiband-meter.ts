import unit from "#unit/effects/multiband-meter";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { MeterSettings } from "./meter.ts";

/** As a Meter's. Band 0 is the whole spectrum. */
type Levels =
  `band${0 | 1 | 2 | 3 | 4}${"Attack" | "Hold" | "Release" | "Min" | "Max" | "Parameter"}`;

/** A band's ends, in Hz. Each of their sections, 0 to 4, falls by 12 dB an octave. */
type Edges = `band${1 | 2 | 3 | 4}${"Low" | "High"}${"Frequency" | "Sections"}`;

export type MultibandMeterSettings = Partial<Record<Levels | Edges, number>> &
  Pick<MeterSettings, "mode" | "scope" | "infiniteHold" | "applyDownstreamVolume">;

/** Wwise Multiband Meter: writes the level of each band, in dB, to a game parameter. */
export function multibandMeter(settings: MultibandMeterSettings): PluginRecord {
  return plugin(unit, settings);
}
