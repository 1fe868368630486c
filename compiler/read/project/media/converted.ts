import { createHash } from "node:crypto";
import type { ConversionOptions, ConvertedMedia, Recording } from "../../../model/media.ts";
import { diskFile } from "../../input/disk.ts";
import { readChannelLayout } from "../../media/channels.ts";
import { convertMedia } from "../../media/convert.ts";
import { measureLoudness, measureMomentaryMax } from "../../media/loudness.ts";
import { partMatrix, speakersIn } from "../../media/parts.ts";
import type { SampleWindows } from "../../media/sample-windows.ts";
import type { Source } from "../../media/source.ts";
import { follow } from "./follow.ts";
import { originalOf, type Original, type OriginalFacts } from "./original.ts";
import type { Recipe } from "./recipe.ts";

/** A recording that is made from one original on disk. */
export interface ProjectOrigin {
  kind: "project";
  disk: string;
  facts: OriginalFacts;
  recipe: Recipe;
}

/** Wwise's meter starts on silence, and reads every 100 ms until the whole sound has gone in. */
function padded(sound: SampleWindows): SampleWindows {
  const step = Math.ceil(sound.sampleRate / 10);
  const lead = 3 * step;
  const frames = Math.ceil(sound.frames / step) * step + lead;
  const read = (start: number, end: number): Float32Array[] =>
    sound.read(Math.max(start - lead, 0), Math.max(end - lead, 0)).map((samples) => {
      const longer = new Float32Array(Math.min(end, frames) - start);
      longer.set(samples, Math.min(Math.max(lead - start, 0), longer.length));
      return longer;
    });
  return { ...sound, frames, read };
}

/** What Wwise's conversion makes of an original. Nothing is done until its samples are wanted. */
export function convertedAudio(
  original: Original,
  recipe: Recipe,
  responses: Recording[] = [],
): Recording {
  const { shape } = recipe;
  async function sourceOf(steps: Recipe): Promise<Source> {
    const { read } = await follow(original, steps, responses);
    return { ...shape, decode: async () => read(0, shape.frames), decodeRange: read };
  }
  const fingerprint = createHash("sha256")
    .update(original.hash + JSON.stringify(recipe))
    .digest("hex");
  const layout = readChannelLayout(0, shape.channels);
  const { file, windows: _, ...facts } = original;
  const { disk } = file;
  const origin: ProjectOrigin | undefined =
    disk && responses.length === 0 ? { kind: "project", disk, facts, recipe } : undefined;
  async function convert({ part, ...options }: ConversionOptions): Promise<ConvertedMedia> {
    if (!part) return convertMedia(await sourceOf(recipe), shape, layout, options);
    // Each part is made as a mono or stereo sound would be, its rendered effects included.
    const source = await sourceOf({ ...recipe, matrix: partMatrix(recipe.wide!, part) });
    return convertMedia(source, shape, readChannelLayout(0, part.channels), options);
  }
  return {
    shape,
    speakers: recipe.wide && speakersIn(recipe.wide),
    origin,
    fingerprint: () => fingerprint,
    decode: async () => ({
      sampleRate: shape.sampleRate,
      channels: await (await sourceOf(recipe)).decode(),
    }),
    convert,
    // Wwise measures the whole original. A higher target is the same as a quieter sound.
    async loudness(): Promise<number | null> {
      const whole = padded(await original.windows());
      const measure = recipe.loudness.momentary ? measureMomentaryMax : measureLoudness;
      const loudness = measure(whole, original.layout);
      return loudness === null ? null : loudness - recipe.loudness.offset;
    },
  };
}

export function reopenConverted({ disk, facts, recipe }: ProjectOrigin): Recording {
  return convertedAudio(originalOf(diskFile(disk), facts), recipe);
}
