import type { PluginContext } from "../../engine/plugin.ts";
import type { SilenceSettings } from "../../link/sources/silence.ts";
import { clamp } from "../dsp/numbers.ts";
import type { TimedSource } from "../dsp/passes.ts";

export function createSource(
  context: PluginContext,
  initial: SilenceSettings,
  loops: number,
): TimedSource<SilenceSettings> {
  let settings = initial;
  let passesLeft = loops || Infinity;
  let framesLeft = 0;

  function drawLength(): number {
    const least = clamp(settings.randomMin, -3600, 0);
    const most = clamp(settings.randomMax, 0, 3600);
    const seconds =
      clamp(settings.duration, 0.001, 3600) + least + (most - least) * context.random();
    return Math.round(Math.max(0.001, seconds) * context.sampleRate);
  }

  return {
    channels: 1,
    update(changed: SilenceSettings): void {
      settings = changed;
    },
    break(): void {
      passesLeft = Math.min(passesLeft, framesLeft ? 0 : 1);
    },
    // Each pass draws its length as it starts.
    framesLeft: () => (passesLeft > 0 ? Infinity : framesLeft),
    seek(position: number, relative: boolean): void {
      const length = drawLength();
      const frame = Math.round(position * (relative ? length * (loops || 1) : context.sampleRate));
      passesLeft = (loops || Infinity) - Math.floor(frame / length) - 1;
      framesLeft = passesLeft < 0 ? 0 : length - (frame % length);
    },
    read(buffers: Float32Array[], frames: number): number {
      for (; framesLeft < frames && passesLeft > 0; passesLeft--) framesLeft += drawLength();
      const count = Math.min(frames, framesLeft);
      buffers[0].fill(0, 0, count);
      framesLeft -= count;
      return count;
    },
  };
}
