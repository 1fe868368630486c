import { diagnostic, faultIn, InputError, type Diagnostic } from "../../model/diagnostics.ts";
import type { Node, Source } from "../../model/nodes.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { ReadResult } from "../index.ts";
import type { ProjectFiles } from "../input/project-files.ts";
import { listed } from "../title/messages.ts";
import type { Authored } from "./document/authored.ts";
import { likeliestPlatform } from "./document/platform.ts";
import { loadProject } from "./document/load.ts";
import type { Project } from "./document/project.ts";
import type { FileMemory } from "./file-memory.ts";
import { Originals } from "./media/originals.ts";
import { mediaIdsOf } from "./media/media-ids.ts";
import { activeSources, languageOf } from "./objects/sound.ts";

/** A piece of media that a node plays, and that no file gives. */
interface Gap {
  id: Id;
  node: Id;
  language?: string;
}

function gapsOf({ nodes, languages, media }: Title): Gap[] {
  const sourcesOf = (node: Node, language = ""): (Source | undefined)[] => {
    if (node.kind === "musicTrack") return node.clips.map(({ source }) => source);
    if (node.kind !== "sound") return [];
    return [new Map(Object.entries(node.sourceByLanguage ?? {})).get(language) ?? node.source];
  };
  return (languages.length > 0 ? languages : [undefined])
    .flatMap((language) =>
      [...nodes.values()].flatMap((node) =>
        sourcesOf(node, language).flatMap((source) =>
          source?.kind === "media" && source.media
            ? { id: source.media, node: node.id, language }
            : [],
        ),
      ),
    )
    .filter((gap) => !isThere(media, gap));
}

function isThere(media: Title["media"], { id, language }: Gap): boolean {
  return (media.get(id) ?? []).some((copy) => !copy.language || copy.language === language);
}

/** By the media's ID where the project still knows it, and else by the sound that plays it. */
function sourceFinder(project: Project): (gap: Gap) => Authored | undefined {
  const players = new Map(project.every("Sound", "MusicTrack").map((node) => [node.id, node]));
  return ({ id, node, language }) => {
    const player = players.get(node);
    const speaks = (source: Authored): boolean =>
      [undefined, language].includes(languageOf(source));
    const known = player
      ?.children()
      .find((source) => speaks(source) && mediaIdsOf(source).includes(id));
    const [active] =
      player?.tag === "Sound" ? activeSources(player, language ? [language] : []).values() : [];
    const source = known ?? active;
    return source?.tag === "AudioFileSource" ? source : undefined;
  };
}

function asWarning(error: Diagnostic): Diagnostic {
  const { file, remedy } = error;
  const fault = `Missing media cannot be made: ${faultIn(error)}`;
  return diagnostic("WARN_UNUSABLE_ORIGINAL", fault, { file, remedy });
}

/** Makes the media that a title's banks lack from the originals of their project. */
export async function fillMedia(
  { title, diagnostics, inputPaths }: ReadResult,
  { files, find }: ProjectFiles,
  platforms: string[],
  memory?: FileMemory,
): Promise<Omit<ReadResult, "title">> {
  const gaps = gapsOf(title);
  if (gaps.length === 0) return { diagnostics, inputPaths };
  const originals = new Originals(find, memory);
  const made = new Map<Id, string>();
  const notes: Diagnostic[] = [];
  try {
    const project = await loadProject(files, memory);
    project.platform = likeliestPlatform(project, platforms);
    const sourceFor = sourceFinder(project);
    for (const gap of gaps) {
      const source = isThere(title.media, gap) ? undefined : sourceFor(gap);
      const found = source && (await originals.audioOf(source));
      if (!found) continue;
      const { id, language } = gap;
      const key = languageOf(source) ? { id, language } : { id };
      title.media.set(id, [...(title.media.get(id) ?? []), { ...key, ...found }]);
      made.set(id, found.file.replace(/.*\//, ""));
    }
    notes.push(
      ...[...project.diagnostics.values()].filter(({ code }) => code === "WARN_SETTING_IGNORED"),
    );
  } catch (error) {
    // The banks are the input, and play without their project.
    if (!(error instanceof InputError)) throw error;
    originals.errors.push(...error.diagnostics);
  }
  notes.push(...originals.errors.map(asWarning));

  const stillLacking = new Set(gapsOf(title).map(({ id }) => id));
  const isMended = (id: Id): boolean => made.has(id) && !stillLacking.has(id);
  title.unusableMedia = title.unusableMedia.filter(({ id }) => !isMended(id));
  if (made.size > 0) {
    const message = `The banks lack ${made.size} of their media files, which are made from the originals of ${files[0].path}: ${listed([...new Set(made.values())].sort())}.`;
    notes.push(diagnostic("INFO_MEDIA_FROM_ORIGINALS", message));
  }
  const kept = diagnostics.filter(({ object }) => object?.kind !== "media" || !isMended(object.id));
  return { diagnostics: [...kept, ...notes], inputPaths: [...inputPaths, ...originals.paths] };
}
