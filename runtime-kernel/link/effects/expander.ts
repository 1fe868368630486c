import unit from "#unit/effects/expander";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { DynamicsSettings } from "./dynamics.ts";

/** Wwise Expander: multiplies the distance below the threshold by the ratio. */
export function expander(settings: DynamicsSettings): PluginRecord {
  return plugin(unit, settings);
}
