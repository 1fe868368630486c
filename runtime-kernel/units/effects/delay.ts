import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { DelaySettings } from "../../link/effects/delay.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { Echo, loopTrips } from "../dsp/echo.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createEffect(
  { sampleRate, channels }: PluginContext,
  initial: DelaySettings,
): Effect<DelaySettings> {
  const echoes = Array.from(
    { length: channels },
    () => new Echo(sampleRate, initial.time, 0.001, 1),
  );
  const feedback = new BlockSmoother(sampleRate);
  const mix = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);

  function update(settings: DelaySettings): void {
    for (let channel = 0; channel < channels; channel++) echoes[channel].setTime(settings.time);
    feedback.set(isOn(settings.feedbackOn) ? clamp(settings.feedback, 0, 100) / 100 : 0);
    mix.set(clamp(settings.wetDryMix, 0, 100) / 100);
    output.set(levelToGain(settings.outputGain, -96.3, 0));
  }

  function process(buffers: Float32Array[], frames: number): void {
    const returned = feedback.block(frames);
    const wetShare = mix.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const echo = echoes[channel];
      for (let i = 0; i < frames; i++) {
        const wet = echo.read(0);
        echo.write(samples[i] + returned[i] * wet);
        samples[i] += wetShare[i] * (wet - samples[i]);
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  return {
    update,
    process,
    tail: () =>
      mix.peak() * output.peak() > 0
        ? Math.ceil(echoes[0].length() * loopTrips(feedback.peak()))
        : 0,
  };
}

export const widening = "apart";
