import type { KnownPlugin } from "../model/plugins.ts";

const RECORDER = 0x00840003;
const MOTION_SOURCE = 0x01990002;

/** Whether a plug-in does nothing that can be heard. A game may still map it to its own code. */
export function isUnheard(pluginType: number): boolean {
  return pluginType === RECORDER || pluginType === MOTION_SOURCE;
}

/**
 * A Recorder passes its input on, so is left out as any neutral effect is. A Motion Source plays
 * as silence. It keeps its `controlled` parameters, since a modulator on one is what ends it.
 */
export function describeUnheard(pluginType: number, controlled: Set<string>): KnownPlugin {
  if (pluginType === RECORDER) {
    return { name: "recorder", settings: {}, neutral: true, seconds: 0, stretch: 1 };
  }
  const settings = Object.fromEntries([...controlled].sort().map((key) => [key, 0]));
  return { name: "motionSource", settings, neutral: false, seconds: null, stretch: 1 };
}
