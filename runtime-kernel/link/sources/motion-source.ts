import unit from "#unit/sources/motion-source";
import { plugin, type PluginRecord } from "../plugin.ts";

/** The strength of each vibration that an RTPC or a modulator drives. None is heard. */
export type MotionSourceSettings = Record<`parameter${number}`, number>;

/** Wwise Motion Source, which is silent until it is stopped. */
export function motionSource(settings: MotionSourceSettings): PluginRecord {
  return plugin(unit, settings);
}
