import unit from "#unit/effects/dynamic-eq";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { ParametricEqSettings } from "./parametric-eq.ts";

/** Wwise Parametric EQ, with bands whose gain follows its input or a Sidechain Mix. */
export function dynamicEq(settings: ParametricEqSettings): PluginRecord {
  return plugin(unit, settings);
}
