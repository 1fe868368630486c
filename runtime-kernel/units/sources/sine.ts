import type { PluginContext } from "../../engine/plugin.ts";
import type { SineSettings } from "../../link/sources/sine.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { Passes, type TimedSource } from "../dsp/passes.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createSource(
  { sampleRate }: PluginContext,
  initial: SineSettings,
  loops: number,
): TimedSource<SineSettings> {
  const passes = new Passes(loops);
  const frequency = new Smoother(sampleRate);
  const gain = new Smoother(sampleRate);
  let length = 0;
  // In an object, since a number that a closure shares is boxed each time that it is written.
  const wave = { phase: 0 };

  function update(settings: SineSettings): void {
    frequency.set(clamp(settings.frequency, 20, 20000));
    gain.set(levelToGain(settings.gain, -96.3, 0));
    length = Math.round(clamp(settings.duration, 0.001, 3600) * sampleRate);
  }

  update(initial);
  return {
    channels: 1,
    update,
    break: () => passes.break(),
    framesLeft: (speed) => passes.framesLeft(length, speed),
    read(buffers: Float32Array[], frames: number, speed: number): number {
      let frame = 0;
      for (; frame < frames && passes.playing(length); frame++, passes.position += speed) {
        const step = (frequency.next() * speed) / sampleRate;
        buffers[0][frame] = gain.next() * (step < 0.5 ? Math.sin(2 * Math.PI * wave.phase) : 0);
        wave.phase = (wave.phase + step) % 1;
      }
      return frame;
    },
  };
}
