import type { PluginContext, SourcePlugin } from "../../engine/plugin.ts";
import type { AudioInputSettings } from "../../link/sources/audio-input.ts";
import { levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

/** Always stereo, since what is connected can change while it plays. Live input has no pitch. */
export function createSource(
  context: PluginContext,
  initial: AudioInputSettings,
): SourcePlugin<AudioInputSettings> {
  const gain = new Smoother(context.sampleRate);
  const update = (settings: AudioInputSettings): void =>
    gain.set(levelToGain(settings.gain, -96.3, 0));

  update(initial);
  return {
    channels: 2,
    update,
    read(buffers: Float32Array[], frames: number): number {
      const input = context.input?.();
      for (let side = 0; side < 2; side++) {
        const output = buffers[side].fill(0, 0, frames);
        if (!input?.channels.length) continue;
        const mono = input.channels.length === 1;
        const samples = input.channels[mono ? 0 : side];
        const count = Math.min(frames, samples.length - input.offset);
        for (let frame = 0; frame < count; frame++) {
          output[frame] = samples[input.offset + frame] * (mono ? Math.SQRT1_2 : 1);
        }
      }
      gain.scale(buffers, frames);
      return frames;
    },
  };
}
