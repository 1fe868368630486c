import { createHash } from "node:crypto";
import type { Recording, ConvertedChunk, ConvertedMedia, Media } from "../../model/media.ts";
import type { Id } from "../../model/values.ts";
import type { Place } from "../analysis/survey.ts";
import {
  call,
  ifSet,
  listOf,
  unless,
  type Code,
  type Declaration,
  type DeclarationHead,
} from "../code.ts";
import type { Lowering } from "../lowering.ts";

/** Longer media is streamed. Music is sooner, as a score of short segments would pile up. */
const STREAM_SECONDS = { sound: 10, music: 5 };

/** A voice holds two chunks and `load` a third: under 8 MB for four stereo layers at 48 kHz. */
const CHUNK_SECONDS = 1.7;

function addFile(lowering: Lowering, { bytes, extension }: ConvertedChunk): string {
  const file = `${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.${extension}`;
  lowering.mediaFiles.set(file, bytes);
  return file;
}

function recordOf(lowering: Lowering, converted: ConvertedMedia): Code {
  const { sampleRate, fileRate, channels, frames, loop, markers, chunks } = converted;
  const shape = {
    sampleRate,
    fileRate: unless(fileRate, sampleRate),
    channels,
    frames,
    loop: loop && (loop.start || loop.end !== frames) ? [loop.start, loop.end] : undefined,
    markers: listOf(markers.map(({ frame, label }) => [frame, label])),
  };
  if (chunks.length === 1) {
    return call("media", {
      file: addFile(lowering, chunks[0]),
      ...shape,
      skip: ifSet(chunks[0].skip),
    });
  }
  const files = chunks.map((chunk) =>
    listOf([addFile(lowering, chunk), chunk.frames, ifSet(chunk.skip)]),
  );
  return call("streamed", { ...shape, files });
}

/** Declares audio, which is converted once everything has been lowered. It is one file by default. */
export function declareAudio(
  lowering: Lowering,
  head: DeclarationHead,
  audio: Recording,
  chunkSeconds?: number,
): Declaration {
  return lowering.declare(head, (declaration) => {
    const { conversion, convert = (_, options) => audio.convert(options) } = lowering.options;
    // `flac` asks for a second set of files, beside the Ogg ones.
    const { flac, ...options } = { ...conversion, chunkSeconds };
    lowering.defer(async () => {
      const converted = await convert(audio, options);
      declaration.value = recordOf(lowering, converted);
      if (!flac || converted.chunks[0].extension !== "ogg") return;
      const fallback = await convert(audio, { chunkSeconds, flac });
      declaration.value = call(
        "withFallback",
        declaration.value,
        recordOf(lowering, { ...fallback, markers: [] }),
      );
    });
    return undefined;
  });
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

export function lowerMedia(lowering: Lowering, media: Media): Declaration {
  const { id, language, audio } = media;
  const { name } = lowering.describe("media", id);
  const head = {
    role: "media",
    id: language ? `${id}_${lowering.title.languages.indexOf(language)}` : id,
    type: "SoundSource",
    name: name?.replace(/^.*[\\/]|\.\w+$/g, ""),
    doc: [`Media ${id}${language ? ` in ${language}` : ""}${name ? `, from ${name}` : ""}.`],
    sounds: true,
  };
  return declareAudio(lowering, head, audio, isLong(lowering, media) ? CHUNK_SECONDS : undefined);
}

export function reportMissingMedia(
  lowering: Lowering,
  id: Id,
  owner: Place,
  language?: string,
): undefined {
  const label = lowering.label({ kind: "media", id }) + (language ? ` in ${language}` : "");
  const unusable = lowering.title.unusableMedia.find((media) => media.id === id);
  const cause = unusable
    ? `whose file, ${id}.wem, is incomplete or cannot be played (${unusable.code}).`
    : `which is not in the input. Add ${id}.wem, or the bank or package that holds it.`;
  return lowering.cannot("WARN_MISSING_MEDIA", owner, `needs ${label}, ${cause}`);
}
