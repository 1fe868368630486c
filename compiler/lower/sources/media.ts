import { createHash } from "node:crypto";
import type {
  ConvertedChunk,
  ConvertedMedia,
  Media,
  MediaPart,
  Recording,
} from "../../model/media.ts";
import type { Id } from "../../model/values.ts";
import { WARNINGS } from "../../model/warning-codes.ts";
import { musicCuts } from "../analysis/music-cuts.ts";
import { mediaName } from "../analysis/names.ts";
import type { Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { DeclarationHead, Meaning } from "../code/head.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, unless } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { partsOf } from "./media-parts.ts";
import { splitHeader } from "./shared-header.ts";

/** Longer media is streamed. Music is sooner, as a score of short segments would pile up. */
const STREAM_SECONDS = { sound: 10, music: 5 };

/** A voice holds two chunks and `load` a third: under 8 MB for four stereo layers at 48 kHz. */
const CHUNK_SECONDS = 1.7;

function addFile(
  lowering: Lowering,
  meaning: Meaning,
  bytes: Uint8Array,
  extension: string,
): string {
  const file = `${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.${extension}`;
  lowering.mediaFiles.set(file, bytes);
  (meaning.files ??= []).push(file);
  return file;
}

/** The names of the chunks' files, and of the header that they all go after, if they have one. */
function addChunks(
  lowering: Lowering,
  meaning: Meaning,
  chunks: ConvertedChunk[],
): { names: string[]; header?: string } {
  const [{ extension }] = chunks;
  const parts = chunks.map(({ bytes }) => splitHeader(bytes));
  const names = parts.map(({ body }) => addFile(lowering, meaning, body, extension));
  const header = parts[0].header && addFile(lowering, meaning, parts[0].header, extension);
  if (header) (meaning.headers ??= []).push(header);
  (meaning.chunks ??= []).push(names);
  return { names, header };
}

function recordOf(
  lowering: Lowering,
  meaning: Meaning,
  converted: ConvertedMedia,
): Call<Kernel.SourceLink> {
  const { sampleRate, fileRate, channels, frames, loop, markers, chunks } = converted;
  const { names, header } = addChunks(lowering, meaning, chunks);
  const shape = {
    header,
    sampleRate,
    fileRate: unless(fileRate, sampleRate),
    channels,
    frames,
    loop:
      loop && (loop.start || loop.end !== frames) ? ([loop.start, loop.end] as const) : undefined,
    markers: listOf(markers.map(({ frame, label }) => [frame, label] as const)),
  };
  if (chunks.length === 1) {
    return call("media", {
      file: names[0],
      ...shape,
      skip: ifSet(chunks[0].skip),
    });
  }
  const files = chunks.map(({ frames: length, skip }, index) =>
    skip ? ([names[index], length, skip] as const) : ([names[index], length] as const),
  );
  return call("streamed", { ...shape, files });
}

type Copies = [converted: ConvertedMedia, fallback?: ConvertedMedia];

/** Declares audio, which is converted once everything has been lowered. */
function declareAudio(
  lowering: Lowering,
  head: DeclarationHead<"SourceLink" | "Media">,
  audio: Recording,
  {
    chunkSeconds,
    cuts,
    parts,
  }: { chunkSeconds?: number; cuts?: number[]; parts?: MediaPart[] } = {},
): Declaration<Kernel.SourceLink> {
  const { conversion, convert = (_, options) => audio.convert(options) } = lowering.options;
  const opus = conversion?.opus && { ...conversion.opus, cuts };
  // `flac` asks for a second set of files, beside the Ogg ones.
  const { flac, ...options } = { ...conversion, opus, chunkSeconds };
  const convertPart = async (part?: MediaPart): Promise<Copies> => {
    const converted = await convert(audio, { ...options, part });
    if (!flac || converted.chunks[0].extension !== "ogg") return [converted];
    return [converted, await convert(audio, { chunkSeconds, flac, part })];
  };
  const work = async (): Promise<Copies[]> => {
    const all: Copies[] = [];
    for (const part of parts ?? [undefined]) all.push(await convertPart(part));
    return all;
  };
  return lowering.declareDeferred(head, work, (all, { meaning }) => {
    const records = all.map(([converted, fallback], index) => {
      const record = recordOf(lowering, meaning, index ? { ...converted, markers: [] } : converted);
      if (!fallback) return record;
      (meaning.fallbacks ??= []).push(meaning.chunks!.length);
      return call(
        "withFallback",
        record,
        recordOf(lowering, meaning, { ...fallback, markers: [] }),
      );
    });
    if (!parts) return records[0];
    const placed = parts.map(({ channel }, index) => [channel, records[index]] as const);
    return call("multichannel", parts[0].width, placed);
  });
}

function keptParts({ options }: Lowering, { speakers }: Recording): MediaPart[] | undefined {
  return speakers && partsOf(speakers, options.channels ?? 2);
}

/** For the top of every route, in a title that keeps more than two channels of any media. */
export function wideMediaFeatures(lowering: Lowering): Call<Kernel.Feature>[] {
  const hasAny = lowering.memo("wide media", () =>
    [...lowering.title.media.values()].flat().some(({ audio }) => keptParts(lowering, audio)),
  );
  return hasAny ? [call("wideMedia")] : [];
}

/** Audio that is not cut into chunks, and so is one `Media`. */
export function declareFile(
  lowering: Lowering,
  head: DeclarationHead<"Media">,
  audio: Recording,
): Declaration<Kernel.Media> {
  return declareAudio(lowering, head, audio) as Declaration<Kernel.Media>;
}

function isLong(lowering: Lowering, { id, audio: { shape } }: Media): boolean {
  const music = lowering.memo("music media", () => {
    const clips = [...lowering.title.nodes.values()].flatMap((node) =>
      node.kind === "musicTrack" ? node.clips : [],
    );
    return new Set(clips.map(({ source }) => source?.kind === "media" && source.media));
  });
  return shape.frames / shape.sampleRate > STREAM_SECONDS[music.has(id) ? "music" : "sound"];
}

/** The copy of a media for a language: its own, else the one that all share. */
export function mediaFor({ title }: Lowering, id: Id, language?: string): Media | undefined {
  const copies = title.media.get(id) ?? [];
  return copies.find((copy) => copy.language === language) ?? copies.find((copy) => !copy.language);
}

export function lowerMedia(lowering: Lowering, media: Media): Declaration<Kernel.SourceLink> {
  const { id, language, audio } = media;
  const { name } = lowering.describe("media", id);
  const head: DeclarationHead<"SourceLink"> = {
    role: "media",
    id: language ? `${id}_${lowering.title.languages.indexOf(language)}` : id,
    type: "SourceLink",
    name: mediaName(lowering, id),
    doc: [`Media ${id}${language ? ` in ${language}` : ""}${name ? `, from ${name}` : ""}.`],
  };
  const declaration = declareAudio(lowering, head, audio, {
    chunkSeconds: isLong(lowering, media) ? CHUNK_SECONDS : undefined,
    cuts: musicCuts(lowering, id),
    parts: keptParts(lowering, audio),
  });
  declaration.meaning.performs = true;
  declaration.meaning.language = language;
  return declaration;
}

export function reportMissingMedia(
  lowering: Lowering,
  { media: id, streamed }: { media: Id; streamed?: boolean },
  owner: Place,
  language?: string,
): undefined {
  const label = lowering.label({ kind: "media", id }) + (language ? ` in ${language}` : "");
  const unusable = lowering.title.unusableMedia.find((media) => media.id === id);
  const fault =
    unusable?.code === "WARN_MISSING_ORIGINAL"
      ? "original is missing"
      : `file, ${id}.wem, is incomplete or cannot be played`;
  const why = unusable
    ? `whose ${fault} (${unusable.code})`
    : `whose file, ${id}.wem, is not in the input`;
  // It is counted with what the reader said of the file.
  const kind =
    WARNINGS[unusable?.code ?? (streamed ? "WARN_MEDIA_PREFETCH_ONLY" : "WARN_MISSING_MEDIA")];
  lowering.missingMedia.add(id);
  return lowering.silenced("WARN_MISSING_MEDIA", owner, `needs ${label}, ${why}.`, kind);
}
