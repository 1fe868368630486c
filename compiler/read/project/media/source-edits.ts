import type { MediaShape } from "../../../model/media.ts";
import type { Authored } from "../document/authored.ts";
import { SOURCE_FADES } from "../objects/curves.ts";
import type { Original } from "./original.ts";
import type { Fade, Recipe } from "./recipe.ts";

type Looping = Pick<Recipe, "crossfade"> & Pick<MediaShape, "loop">;

/** In frames, unrounded. A negative time stands for the file's own end. */
function placeOf(source: Authored, name: string, { sampleRate }: MediaShape): number | undefined {
  const seconds = source.number(name);
  return seconds < 0 ? undefined : seconds * sampleRate;
}

/** A crossfade is centred on the loop's ends, and the loop then runs from where it finishes. */
function loopOf(source: Authored, shape: MediaShape, trim: Recipe["trim"]): Looping {
  const isLooped = source.parent?.flag("IsLoopingEnabled");
  if (!isLooped && source.flag("OverrideWavLoop")) return { loop: null };
  const region = source.flag("OverrideWavLoop")
    ? {
        start: placeOf(source, "LoopBegin", shape) ?? 0,
        end: placeOf(source, "LoopEnd", shape) || trim.end,
      }
    : (shape.loop ?? trim);
  const length = trim.end - trim.start;
  const [from, to] = [
    Math.max(region.start - trim.start, 0),
    Math.min(region.end - trim.start, length),
  ];
  const frames = Math.min(
    isLooped ? (source.number("CrossfadeDuration") / 1000) * shape.sampleRate : 0,
    (to - from) / 2,
  );
  const start = Math.round(Math.max(from + frames / 2, frames));
  const end = Math.round(Math.min(to + frames / 2, length));
  if (start >= end || (start === 0 && end === length)) return { loop: null };
  const fade = { frames: Math.floor(frames), shape: source.choice("CrossfadeShape", SOURCE_FADES) };
  return { loop: { start, end }, crossfade: fade.frames > 0 ? { ...fade, start, end } : undefined };
}

/** The source editor's trims, fades and loop. */
export function editsOf(
  source: Authored,
  { shape }: Original,
): Pick<Recipe, "trim" | "fadeIn" | "fadeOut"> & Looping {
  const { sampleRate, frames } = shape;
  const start = Math.min(Math.round(placeOf(source, "TrimBegin", shape) ?? 0), frames - 1);
  const last = Math.min(Math.round(placeOf(source, "TrimEnd", shape) || frames), frames);
  const trim = { start, end: Math.max(start + 1, last) };
  const fade = (name: string): Fade | undefined => {
    const length = Math.min(
      Math.floor(source.number(`${name}Duration`) * sampleRate),
      trim.end - start,
    );
    return length > 0
      ? { frames: length, shape: source.choice(`${name}Shape`, SOURCE_FADES) }
      : undefined;
  };
  return { trim, fadeIn: fade("FadeIn"), fadeOut: fade("FadeOut"), ...loopOf(source, shape, trim) };
}
