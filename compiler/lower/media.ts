import { createHash } from "node:crypto";
import type { Audio, ConvertedMedia, Media } from "../model/media.ts";
import type { Id } from "../model/values.ts";
import { call, ifSet, unless, type Code, type Declaration, type DeclarationHead } from "./code.ts";
import type { Lowering, Place } from "./lowering.ts";

function recordOf(lowering: Lowering, converted: ConvertedMedia): Code {
  const { sampleRate, fileRate, channels, frames, loop } = converted;
  const [{ bytes, extension, skip }] = converted.chunks;
  const file = `${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.${extension}`;
  lowering.mediaFiles.set(file, bytes);
  return call("media", {
    file,
    sampleRate,
    fileRate: unless(fileRate, sampleRate),
    channels,
    frames,
    skip: ifSet(skip),
    loop: loop && (loop.start || loop.end !== frames) ? [loop.start, loop.end] : undefined,
  });
}

/** Declares audio, which is converted once everything has been lowered. */
export function declareAudio(lowering: Lowering, head: DeclarationHead, audio: Audio): Declaration {
  return lowering.declare(head, (declaration) => {
    const { conversion = {}, convert } = lowering.options;
    lowering.defer(async () => {
      const converted = await (convert ? convert(audio, conversion) : audio.convert(conversion));
      declaration.value = recordOf(lowering, converted);
    });
    return undefined;
  });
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
  return declareAudio(lowering, head, audio);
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
    ? `which cannot be played (${unusable.code}).`
    : `which is not in the input. Add ${id}.wem, or the bank or package that holds it.`;
  return lowering.cannot("WARN_MISSING_MEDIA", owner, `needs ${label}, ${cause}`);
}
