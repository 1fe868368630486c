import { createHash } from "node:crypto";
import type {
  ConversionOptions,
  ConvertedMedia,
  Recording,
  Samples,
} from "../../../model/media.ts";
import { diskFile } from "../../input/disk.ts";
import { mixChannels, readChannelLayout } from "../../media/channels.ts";
import { convertMedia } from "../../media/convert.ts";
import { measureLoudness, measureMomentaryMax } from "../../media/loudness.ts";
import { partMatrix, speakersIn } from "../../media/parts.ts";
import * as edits from "./edits.ts";
import { originalOf, type Original, type OriginalFacts } from "./original.ts";
import type { Recipe } from "./recipe.ts";
import { downsample } from "./resample.ts";

/** A recording that is made from one original on disk. */
export interface ProjectOrigin {
  kind: "project";
  disk: string;
  facts: OriginalFacts;
  recipe: Recipe;
}

function edit(samples: Float32Array, recipe: Recipe): Float32Array {
  const kept = samples.subarray(recipe.trim.start, recipe.trim.end);
  if (recipe.fadeIn) edits.fadeIn(kept, recipe.fadeIn);
  if (recipe.fadeOut) edits.fadeOut(kept, recipe.fadeOut);
  if (recipe.crossfade) edits.crossfade(kept, recipe.crossfade);
  return kept;
}

function filter(samples: Float32Array, recipe: Recipe, sampleRate: number): void {
  const { removesDc, level, lowPass, trim } = recipe;
  const secondsAt = (frame: number): number => (trim.start + frame) / sampleRate;
  if (removesDc) edits.removeDc(samples, sampleRate);
  if (level) edits.scale(samples, (frame) => 10 ** (edits.valueAt(level, secondsAt(frame)) / 20));
  for (let pole = 0; lowPass && pole < lowPass.poles; pole++) {
    edits.lowPass(samples, (frame) => edits.valueAt(lowPass.points, secondsAt(frame)) / sampleRate);
  }
}

async function follow(
  original: Original,
  recipe: Recipe,
  responses: Recording[],
): Promise<Float32Array[]> {
  const { sampleRate } = original.shape;
  let channels = (await original.decode()).map((samples) => edit(samples, recipe));
  if (recipe.matrix) channels = mixChannels(channels, recipe.matrix);
  for (const samples of channels) filter(samples, recipe, sampleRate);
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
  if (recipe.sampleRate < sampleRate) {
    const step = sampleRate / recipe.sampleRate;
    channels = channels.map((samples) => downsample(samples, step, recipe.shape.frames));
  }
  if (recipe.bits < 32) for (const samples of channels) edits.quantise(samples, recipe.bits);
  return channels;
}

/** Wwise's meter starts on silence, and reads every 100 ms until the whole sound has gone in. */
function padded({ sampleRate, channels }: Samples): Samples {
  const step = Math.ceil(sampleRate / 10);
  const frames = (Math.ceil(channels[0].length / step) + 3) * step;
  const pad = (samples: Float32Array): Float32Array => {
    const longer = new Float32Array(frames);
    longer.set(samples, 3 * step);
    return longer;
  };
  return { sampleRate, channels: channels.map(pad) };
}

/** What Wwise's conversion makes of an original. Nothing is done until its samples are wanted. */
export function convertedAudio(
  original: Original,
  recipe: Recipe,
  responses: Recording[] = [],
): Recording {
  const { shape } = recipe;
  const samples = (): Promise<Float32Array[]> => follow(original, recipe, responses);
  const fingerprint = createHash("sha256")
    .update(original.hash + JSON.stringify(recipe))
    .digest("hex");
  const layout = readChannelLayout(0, shape.channels);
  const { file, decode: _, ...facts } = original;
  const { disk } = file;
  const origin: ProjectOrigin | undefined =
    disk && responses.length === 0 ? { kind: "project", disk, facts, recipe } : undefined;
  function convert({ part, ...options }: ConversionOptions): Promise<ConvertedMedia> {
    if (!part) return convertMedia({ ...shape, decode: samples }, shape, layout, options);
    // Each part is made as a mono or stereo sound would be, its rendered effects included.
    const own = { ...recipe, matrix: partMatrix(recipe.wide!, part) };
    const source = { ...shape, decode: () => follow(original, own, responses) };
    return convertMedia(source, shape, readChannelLayout(0, part.channels), options);
  }
  return {
    shape,
    speakers: recipe.wide && speakersIn(recipe.wide),
    origin,
    fingerprint: () => fingerprint,
    decode: async () => ({ sampleRate: shape.sampleRate, channels: await samples() }),
    convert,
    // Wwise measures the whole original. A higher target is the same as a quieter sound.
    async loudness(): Promise<number | null> {
      const whole = padded({
        sampleRate: original.shape.sampleRate,
        channels: await original.decode(),
      });
      const measure = recipe.loudness.momentary ? measureMomentaryMax : measureLoudness;
      const loudness = measure(whole, original.layout);
      return loudness === null ? null : loudness - recipe.loudness.offset;
    },
  };
}

export function reopenConverted({ disk, facts, recipe }: ProjectOrigin): Recording {
  return convertedAudio(originalOf(diskFile(disk), facts), recipe);
}
