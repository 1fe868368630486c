import unit from "#unit/effects/keyed-compressor";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { DynamicsSettings } from "./dynamics.ts";

/** Wwise Compressor, with its level taken from a Sidechain Mix. */
export function keyedCompressor(settings: DynamicsSettings): PluginRecord {
  return plugin(unit, settings);
}
