import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { SidechainReceiveSettings } from "../../link/effects/sidechain.ts";
import { foldToMono } from "../dsp/fold.ts";
import { levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";
import { passFrames } from "../sidechain/mix.ts";
import { SidechainPort } from "../sidechain/port.ts";

export function createEffect(
  context: PluginContext,
  initial: SidechainReceiveSettings,
): Effect<SidechainReceiveSettings> {
  const port = new SidechainPort(context, initial);
  const volume = new Smoother(context.sampleRate);

  function update(settings: SidechainReceiveSettings): void {
    volume.set(levelToGain(settings.volume, -200, 200));
  }

  /** Into the front pair. */
  function spread(received: Float32Array[], buffers: Float32Array[], frames: number): void {
    const gain = received.length === 1 ? Math.SQRT1_2 : 1;
    for (let channel = 0; channel < buffers.length; channel++) {
      const from = received[channel % received.length];
      for (let i = 0; i < frames; i++) buffers[channel][i] = channel < 2 ? from[i] * gain : 0;
    }
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      const received = port.receive(frames);
      if (buffers.length === 1) foldToMono(received, buffers[0], frames);
      else spread(received, buffers, frames);
      volume.scale(buffers, frames);
    },
    tail: () => passFrames(context.sampleRate),
  };
}

export const widening = "linked";
