import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { FlangerSettings } from "../../link/effects/flanger.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { ChannelLfo } from "../dsp/channel-lfo.ts";
import { DelayLine, lineFrames } from "../dsp/delay-line.ts";
import { LOOP_CEILING } from "../dsp/echo.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

/** Moving the tap bends pitch, so it moves more slowly than a gain does. @inferred */
const TAP_GLIDE_SECONDS = 0.1;
/** The delay at the top of a full sweep. */
const SHORTEST_FRAMES = 4;

export function createEffect(
  context: PluginContext,
  initial: FlangerSettings,
): Effect<FlangerSettings> {
  const { sampleRate, channels } = context;
  const lines = Array.from(
    { length: channels },
    () => new DelayLine(2 * lineFrames(0.1, sampleRate)),
  );
  const lfos = lines.map((_, channel) => new ChannelLfo(context, initial, channel));
  const delay = new BlockSmoother(sampleRate, TAP_GLIDE_SECONDS);
  const depth = new BlockSmoother(sampleRate, TAP_GLIDE_SECONDS);
  const blend = new BlockSmoother(sampleRate);
  const feedForward = new BlockSmoother(sampleRate);
  const feedback = new BlockSmoother(sampleRate);
  const mix = new BlockSmoother(sampleRate);
  const output = new Smoother(sampleRate);

  function update(settings: FlangerSettings): void {
    for (let channel = 0; channel < channels; channel++) lfos[channel].update(settings);
    delay.set(lineFrames(clamp(settings.delay, 0.2, 100) / 1000, sampleRate));
    depth.set(isOn(settings.lfoOn) ? clamp(settings.depth, 0, 100) / 100 : 0);
    blend.set(clamp(settings.blend, 0, 1));
    feedForward.set(clamp(settings.feedForward, -1, 1));
    feedback.set(clamp(settings.feedback, -1, 1));
    mix.set(clamp(settings.wetDryMix, 0, 100) / 100);
    output.set(levelToGain(settings.outputGain, -24, 24));
  }

  function process(buffers: Float32Array[], frames: number): void {
    const centre = delay.block(frames);
    const swing = depth.block(frames);
    const direct = blend.block(frames);
    const forward = feedForward.block(frames);
    const back = feedback.block(frames);
    const wetShare = mix.block(frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const line = lines[channel];
      const wave = lfos[channel].block(frames);
      for (let i = 0; i < frames; i++) {
        const dry = samples[i];
        const reach = (centre[i] - SHORTEST_FRAMES) * swing[i];
        const delayed = line.readBetween(centre[i] - reach * wave[i]);
        const fed = clamp(dry + back[i] * delayed, -LOOP_CEILING, LOOP_CEILING);
        line.write(fed);
        samples[i] = dry + wetShare[i] * (direct[i] * fed + forward[i] * delayed - dry);
      }
    }
    output.scale(buffers, frames);
  }

  update(initial);
  // As in Wwise, the feedback does not lengthen the tail.
  return { update, process, tail: () => Math.ceil(delay.peak() * (1 + depth.peak())) };
}

export const widening = "oscillator";
