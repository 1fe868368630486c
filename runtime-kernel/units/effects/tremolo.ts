import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { TremoloSettings } from "../../link/effects/tremolo.ts";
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
  const depth = new Smoother(sampleRate);
  const output = new Smoother(sampleRate);

  function update(settings: TremoloSettings): void {
    for (let channel = 0; channel < channels; channel++) lfos[channel].update(settings);
    depth.set(clamp(settings.depth, 0, 100) / 100);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function process(buffers: Float32Array[], frames: number): void {
    for (let i = 0; i < frames; i++) {
      const swing = depth.next() / 2;
      for (let channel = 0; channel < channels; channel++) {
        buffers[channel][i] *= 1 + swing * (lfos[channel].next() - 1);
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return { update, process, tail: () => 0 };
}
