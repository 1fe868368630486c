import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DynamicsSettings } from "../../link/effects/dynamics.ts";
import { createDynamics, COMPRESSOR } from "../dsp/dynamics.ts";
import { sidechainKey } from "../sidechain/key.ts";

export function createEffect(
  context: PluginContext,
  settings: DynamicsSettings,
): Effect<DynamicsSettings> {
  return createDynamics(context, settings, COMPRESSOR, sidechainKey(context, settings));
}

export const widening = "linked";
