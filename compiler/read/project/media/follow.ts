// Follows a recipe a stretch at a time, so that a long original is never in memory whole.
import type { Recording } from "../../../model/media.ts";
import { mixChannels } from "../../media/channels.ts";
import {
  inBlocks,
  WINDOW_FRAMES,
  windowsOver,
  type SampleWindows,
} from "../../media/sample-windows.ts";
import * as edits from "./edits.ts";
import type { Original } from "./original.ts";
import type { Recipe } from "./recipe.ts";
import { downsampled } from "./resample.ts";

/** Encoding makes several passes. Up to about 10 s, the later ones find their samples ready. */
const BLOCKS_KEPT = 8;

/** Unlike most windows, these may be written to. */
function edited(original: SampleWindows, recipe: Recipe): SampleWindows {
  const { trim, fadeIn, fadeOut, crossfade: loop, matrix } = recipe;
  const frames = trim.end - trim.start;
  function crossfade(channels: Float32Array[], start: number, end: number): void {
    if (!loop) return;
    const from = Math.max(start, loop.end - loop.frames);
    const to = Math.min(end, loop.end + loop.frames);
    if (from >= to) return;
    const length = loop.end - loop.start;
    for (const [channel, earlier] of faded(from - length, to - length).entries()) {
      const samples = channels[channel].subarray(from - start, to - start);
      edits.crossfade(samples, earlier, from - loop.end, loop);
    }
  }
  function faded(start: number, end: number): Float32Array[] {
    const channels = original
      .read(trim.start + start, trim.start + end)
      .map((samples) => samples.slice());
    for (const samples of channels) {
      if (fadeIn) edits.fadeIn(samples, start, fadeIn);
      if (fadeOut) edits.fadeOut(samples, start - (frames - fadeOut.frames), fadeOut);
    }
    crossfade(channels, start, end);
    return channels;
  }
  function read(start: number, end: number): Float32Array[] {
    const channels = faded(start, Math.min(end, frames));
    return matrix ? mixChannels(channels, matrix) : channels;
  }
  return { ...original, channelCount: matrix?.length ?? original.channelCount, frames, read };
}

/** The filter's state at the start of each block is kept, so that any block can be made again. */
function withoutDc(input: SampleWindows): SampleWindows {
  const states: edits.DcState[][] = [[]];
  function filtered(block: number): Float32Array[] {
    const channels = input.read(block * WINDOW_FRAMES, (block + 1) * WINDOW_FRAMES);
    states[block + 1] = channels.map((samples, channel) =>
      edits.removeDc(samples, input.sampleRate, states[block][channel]),
    );
    return channels;
  }
  return inBlocks(input, 2, (start) => {
    while (states.length <= start / WINDOW_FRAMES) filtered(states.length - 1);
    return filtered(start / WINDOW_FRAMES);
  });
}

function shapeResponse(samples: Float32Array, recipe: Recipe, sampleRate: number): void {
  const { level, lowPass, trim } = recipe;
  const secondsAt = (frame: number): number => (trim.start + frame) / sampleRate;
  if (level) edits.scale(samples, (frame) => 10 ** (edits.valueAt(level, secondsAt(frame)) / 20));
  for (let pole = 0; lowPass && pole < lowPass.poles; pole++) {
    edits.lowPass(samples, (frame) => edits.valueAt(lowPass.points, secondsAt(frame)) / sampleRate);
  }
}

/** The steps that need all of a sound at once. */
async function rendered(
  input: SampleWindows,
  recipe: Recipe,
  responses: Recording[],
): Promise<SampleWindows> {
  const { sampleRate } = input;
  let channels = input.read(0, input.frames);
  for (const samples of channels) shapeResponse(samples, recipe, sampleRate);
  for (const effect of recipe.effects) {
    const { renderEffect } = await import("./render-effects.ts");
    const response = responses.find((each) => each.fingerprint() === effect.response);
    channels = renderEffect(
      effect,
      { sampleRate, channels },
      recipe.frames,
      await response?.decode(),
    );
  }
  return windowsOver({ sampleRate, channels });
}

export async function follow(
  original: Original,
  recipe: Recipe,
  responses: Recording[],
): Promise<SampleWindows> {
  const { removesDc, level, lowPass, effects, sampleRate, shape, bits } = recipe;
  let made = edited(await original.windows(), recipe);
  if (removesDc) made = withoutDc(made);
  if (level || lowPass || effects.length > 0) made = await rendered(made, recipe, responses);
  if (sampleRate < made.sampleRate) made = downsampled(made, sampleRate, shape.frames);
  return inBlocks(made, BLOCKS_KEPT, (start, end) => {
    const channels = made.read(start, end);
    // Rounding twice does no harm, should these be a view of samples that are read again.
    if (bits < 32) for (const samples of channels) edits.quantise(samples, bits);
    return channels;
  });
}
