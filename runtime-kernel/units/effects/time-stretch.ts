import type { LengthEffect, PluginContext, Source } from "../../engine/plugin.ts";
import type { TimeStretchSettings } from "../../link/effects/time-stretch.ts";
import { BLOCK, createBlock } from "../dsp/mix.ts";
import { clamp, levelToGain } from "../dsp/numbers.ts";
import { PhaseVocoder, slide, windowFrames } from "../dsp/phase-vocoder.ts";
import { Smoother } from "../dsp/smoother.ts";

export function createLengthEffect(
  context: PluginContext,
  initial: TimeStretchSettings,
  input: Source,
): LengthEffect<TimeStretchSettings> {
  const { channels } = input;
  const window = windowFrames(clamp(initial.windowSize, 256, 8192), context.sampleRate);
  const vocoder = new PhaseVocoder(channels, window);
  const gain = new Smoother(context.sampleRate);
  const block = createBlock(channels);
  const stretchOffset = clamp(initial.stretchRandom, 0, 200) * (2 * context.random() - 1);
  const pitchOffset = clamp(initial.pitchRandom, 0, 4800) * (2 * context.random() - 1);
  let stretch = 1;
  let pitch = 1;

  let inputEnded = false;
  /** Frames of real input from the window's centre on. */
  let inputAhead = 0;
  /** The first window is centred on the first frame, so what comes before that is not played. */
  let position = -window / 2;
  /** Where the window's centre belongs in the output, before rounding. */
  let center = 0;
  let end = Infinity;
  // The hop to the next window is chosen early, since output is final only as far as that.
  let inputHop = window / 2;
  let outputHop = 0;
  let played = 0;

  /** Slides `count` more frames into the window; silence once the input has ended. */
  function pull(count: number, speed: number): void {
    for (const samples of vocoder.input) slide(samples, count);
    for (let start = window - count; start < window && !inputEnded; start += BLOCK) {
      const wanted = Math.min(BLOCK, window - start);
      const got = input.read(block, wanted, speed);
      for (let channel = 0; channel < channels; channel++) {
        const samples = vocoder.input[channel];
        for (let frame = 0; frame < got; frame++) samples[start + frame] = block[channel][frame];
      }
      inputAhead += got;
      inputEnded = got < wanted;
    }
  }

  function nextWindow(speed: number): void {
    pull(inputHop, speed);
    // The first window has none before it, and keeps its phases.
    vocoder.advance(inputHop, outputHop || inputHop, pitch);
    inputHop = Math.floor(window / 4 / Math.max(1, stretch));
    if (inputAhead < inputHop) end = Math.min(end, Math.round(center + inputAhead * stretch));
    inputAhead = Math.max(0, inputAhead - inputHop);
    const next = center + inputHop * stretch;
    outputHop = Math.floor(next) - Math.floor(center);
    center = next;
    played = 0;
  }

  function update(settings: TimeStretchSettings): void {
    stretch = clamp(settings.stretch + stretchOffset, 25, 1600) / 100;
    pitch = 2 ** (clamp(settings.pitch + pitchOffset, -4800, 4800) / 1200);
    gain.set(levelToGain(settings.outputGain, -24, 24));
  }

  update(initial);
  return {
    channels,
    update,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      let frame = 0;
      for (; frame < frames; position++, played++) {
        if (played === outputHop) nextWindow(speed);
        if (position >= end) break;
        if (position < 0) continue;
        for (let channel = 0; channel < channels; channel++) {
          buffers[channel][frame] = vocoder.outputAt(channel, played);
        }
        frame++;
      }
      gain.scale(buffers, frame);
      return frame;
    },
  };
}
