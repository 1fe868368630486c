import type { LengthEffect, PluginContext, Source } from "../../engine/plugin.ts";
import type { TimeStretchSettings } from "../../link/effects/time-stretch.ts";
import { addBlock, createBlock } from "../dsp/mix.ts";
import { choose, clamp, levelToGain } from "../dsp/numbers.ts";
import { windowFrames } from "../dsp/phase-vocoder.ts";
import { Smoother } from "../dsp/smoother.ts";
import { SourceHistory } from "../dsp/source-history.ts";
import { Stretcher } from "../dsp/stretcher.ts";

const MODES = ["classic", "transientPreserving"] as const;
const LONGEST_WINDOW = 8192;
/** At the least stretch, a new window starts up to this many of the longest behind the input. */
const WINDOWS_KEPT = 4;

export function createLengthEffect(
  context: PluginContext,
  initial: TimeStretchSettings,
  source: Source,
): LengthEffect<TimeStretchSettings> {
  const { sampleRate } = context;
  const [gain, arriving, departing] = [0, 0, 0].map(() => new Smoother(sampleRate));
  const block = createBlock(source.channels);
  const stretchDraw = clamp(initial.stretchRandom, 0, 200) * (2 * context.random() - 1);
  const pitchDraw = clamp(initial.pitchRandom, 0, 4800) * (2 * context.random() - 1);
  const stretching = { stretch: 1, pitch: 1, locked: false };
  let window = 0;

  function update(settings: TimeStretchSettings): void {
    stretching.stretch = clamp(settings.stretch + stretchDraw, 25, 1600) / 100;
    stretching.pitch = 2 ** (clamp(settings.pitch + pitchDraw, -4800, 4800) / 1200);
    stretching.locked = choose(settings.stretchMode ?? "classic", MODES) !== "classic";
    window = windowFrames(clamp(settings.windowSize, 256, LONGEST_WINDOW), sampleRate);
    gain.set(levelToGain(settings.outputGain, -24, 24));
  }

  update(initial);
  const input = new SourceHistory(
    source,
    context.isFixed?.("windowSize")
      ? window
      : WINDOWS_KEPT * windowFrames(LONGEST_WINDOW, sampleRate),
  );
  let current = new Stretcher(input, stretching, window, 0);
  /** The stretcher of the window before, while it fades out. */
  let old: Stretcher | undefined;

  return {
    channels: source.channels,
    update,
    read(buffers: Float32Array[], frames: number, speed: number): number {
      if (window !== current.window && !old) {
        old = current;
        current = new Stretcher(input, stretching, window, old.inputPosition());
        arriving.jump(0).set(1);
        departing.jump(1).set(0);
      }
      const count = current.read(buffers, frames, speed);
      if (old) {
        const fading = old.read(block, count, speed);
        arriving.scale(buffers, count);
        departing.scale(block, count);
        addBlock(block, buffers, fading);
        if (!departing.remaining) old = undefined;
      }
      gain.scale(buffers, count);
      return count;
    },
  };
}
