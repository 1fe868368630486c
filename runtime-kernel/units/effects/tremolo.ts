import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { TremoloSettings } from "../../link/effects/tremolo.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { ChannelLfo } from "../dsp/channel-lfo.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createEffect(
  context: PluginContext,
  initial: TremoloSettings,
): Effect<TremoloSettings> {
  const { sampleRate, channels } = context;
  const lfos = Array.from(
    { length: channels },
    (_, channel) => new ChannelLfo(context, initial, channel),
  );
  const depth = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);

  function update(settings: TremoloSettings): void {
    for (let channel = 0; channel < channels; channel++) lfos[channel].update(settings);
    depth.set(clamp(settings.depth, 0, 100) / 100);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function process(buffers: Float32Array[], frames: number): void {
    const depths = depth.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const wave = lfos[channel].block(frames);
      for (let i = 0; i < frames; i++) samples[i] *= 1 + (depths[i] * (wave[i] - 1)) / 2;
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => 0 };
}

export const widening = "oscillator";
