import type { PluginSettings } from "../model/plugins.ts";
import type { SettingBounds } from "./definition.ts";

/**
 * A feedback network at its loudest is about 30 dB over its input, so needs two 60 dB decays to
 * reach −90 dB. A damping ratio under 1 makes the highs outlast the authored time.
 */
export function decaySeconds(
  { lowest, highest }: SettingBounds<PluginSettings>,
  timeKey: string,
  ratioKey: string,
): number {
  const lastPass = 0.1;
  return (2.05 * Number(highest[timeKey])) / Math.min(1, Number(lowest[ratioKey])) + lastPass;
}
