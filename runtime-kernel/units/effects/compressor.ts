import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { createDynamics } from "../dsp/dynamics.ts";

export function createEffect(
  context: PluginContext,
  settings: DynamicsSettings,
): Effect<DynamicsSettings> {
  return createDynamics(context, settings, 1, (ratio) => 1 - 1 / ratio);
}

export const widening = "linked";
