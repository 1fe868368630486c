import unit from "#unit/effects/keyed-expander";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { DynamicsSettings } from "./dynamics.ts";

/** Wwise Expander, with its level taken from a Sidechain Mix. */
export function keyedExpander(settings: DynamicsSettings): PluginRecord {
  return plugin(unit, settings);
}
