import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { createDynamics, EXPANDER } from "../dsp/dynamics.ts";

export function createEffect(
  context: PluginContext,
  settings: DynamicsSettings,
): Effect<DynamicsSettings> {
  return createDynamics(context, settings, EXPANDER);
}

export const widening = "linked";
