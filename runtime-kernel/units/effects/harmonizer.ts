import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { HarmonizerSettings } from "../../link/effects/harmonizer.ts";
import { addBlock, copyBlock, createBlock } from "../dsp/mix.ts";
import { NamedFilter } from "../dsp/named-filter.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { PhaseVocoder, slide, windowFrames } from "../dsp/phase-vocoder.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { SHIFT_FILTER, ShiftMix } from "../dsp/shift-mix.ts";
import { Smoother } from "../dsp/smoother.ts";

/** One shifted copy of the input, exactly a window late. */
function createVoice(
  { sampleRate, channels: channelCount }: PluginContext,
  name: "voice1" | "voice2",
  window: number,
): Effect<HarmonizerSettings> {
  const onKey = `${name}On` as const;
  const pitchKey = `${name}Pitch` as const;
  const gainKey = `${name}Gain` as const;
  const vocoder = new PhaseVocoder(channelCount, window);
  const filter = new NamedFilter(sampleRate, channelCount, `${name}Filter`, SHIFT_FILTER);
  const gain = new Smoother(sampleRate);
  const hop = window / 4;
  let filled = 0;
  let pitch = 1;

  return {
    update(settings: HarmonizerSettings): void {
      pitch = 2 ** (clamp(settings[pitchKey] ?? 0, -2400, 2400) / 1200);
      gain.set(isOn(settings[onKey]) ? levelToGain(settings[gainKey] ?? 0, -96, 24) : 0);
      filter.update(settings, true);
    },
    process(channels: Float32Array[], frames: number): void {
      for (let frame = 0; frame < frames; frame++) {
        for (let channel = 0; channel < channelCount; channel++) {
          vocoder.input[channel][window - hop + filled] = channels[channel][frame];
          channels[channel][frame] = vocoder.outputAt(channel, filled);
        }
        if (++filled < hop) continue;
        filled = 0;
        if (gain.peak() > 0) vocoder.advance(hop, hop, pitch);
        else vocoder.skip(hop);
        for (const input of vocoder.input) slide(input, hop);
      }
      filter.process(channels, frames);
      gain.scale(channels, frames);
    },
    tail: () => 2 * window + filter.tail(),
  };
}

function createHarmonizer(
  context: PluginContext,
  initial: HarmonizerSettings,
): Effect<HarmonizerSettings> {
  const window = windowFrames(clamp(initial.windowSize, 256, 4096), context.sampleRate);
  const voices = (["voice1", "voice2"] as const)
    .filter((name) => `${name}On` in initial)
    .map((name) => createVoice(context, name, window));
  const mix = new ShiftMix(context, window);
  const input = createBlock(context.channels);
  const shifted = createBlock(context.channels);

  function update(settings: HarmonizerSettings): void {
    for (const voice of voices) voice.update(settings);
    mix.update(settings, window);
  }

  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      const wet = mix.split(channels, frames);
      copyBlock(wet, input, frames);
      for (const channel of wet) channel.fill(0);
      for (const voice of voices) {
        copyBlock(input, shifted, frames);
        voice.process(shifted, frames);
        addBlock(shifted, wet, frames);
      }
      mix.join(channels, frames);
    },
    tail(): number {
      let frames = window;
      for (const voice of voices) frames = Math.max(frames, voice.tail());
      return frames;
    },
  };
}

export function createEffect(
  context: PluginContext,
  initial: HarmonizerSettings,
): Effect<HarmonizerSettings> {
  return remadeOnChange(["windowSize"], createHarmonizer, context, initial);
}

export const widening = "shift";
