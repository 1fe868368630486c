import unit from "#unit/effects/compressor";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { DynamicsSettings } from "./dynamics.ts";

/** Wwise Compressor: keeps 1 / ratio of the level above the threshold. */
export function compressor(settings: DynamicsSettings): PluginRecord {
  return plugin(unit, settings);
}
