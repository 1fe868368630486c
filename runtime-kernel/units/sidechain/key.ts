import type { PluginContext } from "../../engine/plugin.ts";
import type { SidechainSettings } from "../../link/effects/sidechain.ts";
import type { Key } from "../dsp/dynamics.ts";
import { SidechainPort } from "./port.ts";

/** Gives a Compressor or Expander a Sidechain Mix to hear. Other widths keep the mix's mean power. */
export function sidechainKey(context: PluginContext, settings: SidechainSettings): Key {
  const port = new SidechainPort(context, settings);
  const { channels } = context;
  const repeated: Float32Array[] = [];
  return (frames) => {
    const received = port.receive(frames);
    if (received.length === channels) return received;
    const left = received[0];
    const right = received[1];
    for (let i = 0; right && i < frames; i++) {
      left[i] = Math.sqrt((left[i] * left[i] + right[i] * right[i]) / 2);
    }
    for (let channel = 0; channel < channels; channel++) repeated[channel] = left;
    return repeated;
  };
}
