import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { SidechainSendSettings } from "../../link/effects/sidechain.ts";
import { BLOCK, copySamples } from "../dsp/mix.ts";
import { isOn, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";
import { passFrames } from "../sidechain/mix.ts";
import { SidechainPort } from "../sidechain/port.ts";

export function createEffect(
  context: PluginContext,
  initial: SidechainSendSettings,
): Effect<SidechainSendSettings> {
  const { sampleRate, channels } = context;
  const port = new SidechainPort(context, initial);
  const volume = new Smoother(sampleRate);
  const sent = Array.from({ length: channels }, () => new Float32Array(BLOCK));
  const mixChannels = initial.sidechainChannels > 1 ? 2 : 1;
  const delay = isOn(initial.delayOutput) ? passFrames(sampleRate) : 0;
  const lines = sent.map(() => new Float32Array(delay));
  let position = 0;

  function update(settings: SidechainSendSettings): void {
    volume.set(levelToGain(settings.volume, -200, 200));
  }

  function delayOutput(buffers: Float32Array[], frames: number): void {
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const line = lines[channel];
      for (let i = 0; i < frames; i++) {
        const at = (position + i) % delay;
        const delayed = line[at];
        line[at] = samples[i];
        samples[i] = delayed;
      }
    }
    position = (position + frames) % delay;
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      for (let channel = 0; channel < channels; channel++) {
        copySamples(buffers[channel], sent[channel], frames);
      }
      volume.scale(sent, frames);
      port.send(sent, frames, mixChannels);
      if (delay) delayOutput(buffers, frames);
    },
    tail: () => delay,
  };
}

export const widening = "apart";
