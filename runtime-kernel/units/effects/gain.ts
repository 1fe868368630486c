import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { GainSettings } from "../../link/effects/gain.ts";
import { levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createEffect(context: PluginContext, initial: GainSettings): Effect<GainSettings> {
  const gain = new Smoother(context.sampleRate);
  const update = (settings: GainSettings): void => gain.set(levelToGain(settings.gain, -96.3, 24));
  update(initial);
  return { update, process: (channels, frames) => gain.scale(channels, frames), tail: () => 0 };
}

export const widening = "gain";
