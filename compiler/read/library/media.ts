import { posix, win32 } from "node:path";
import { partOf, type Content } from "../../cache/content.ts";
import { faultIn, InputError, type ErrorCode } from "../../model/diagnostics.ts";
import type { Media, Recording } from "../../model/media.ts";
import type { MidiSequence } from "../../model/midi.ts";
import { contentOf, extensionOf, readBytes, type InputFile } from "../input/file.ts";
import type { LibraryFile } from "../input/libraries.ts";
import { findAudioFile } from "../media/origin.ts";
import { readStandardMidi } from "../midi/files.ts";
import { chooseLanguages } from "../title/languages.ts";
import { tryLocators, withCarbonCandidates } from "./carbon/media.ts";
import type { Library } from "./library.ts";
import { listedCandidates, type Candidate } from "./media-candidates.ts";
import { BACKSLASH_HINT } from "./parse.ts";

const MIDI_EXTENSIONS = ["mid", "midi"];

/** A `path` must be there. */
function locate(
  library: Library,
  file: LibraryFile,
  { path, record }: Candidate,
): InputFile | undefined {
  const { problems } = library;
  if (record.path === undefined) return tryLocators(file, record);
  if (win32.isAbsolute(record.path)) {
    return problems.error(
      "ERR_BAD_VALUE",
      path,
      `names the absolute path "${record.path}".`,
      "Give one relative to the library.",
    );
  }
  const hint = /\p{Cc}/u.test(record.path) ? BACKSLASH_HINT : "A path is relative to the library";
  const cause = `names the file "${record.path}", which is not there. ${hint}.`;
  return file.beside(record.path) ?? problems.error("ERR_MISSING_FILE", path, cause);
}

async function readCandidate(
  library: Library,
  { path, range }: Candidate,
  found: InputFile,
  held: Map<string, Promise<Content>>,
): Promise<Recording | MidiSequence | undefined> {
  const { problems } = library;
  try {
    const { shown } = found;
    if (MIDI_EXTENSIONS.includes(extensionOf(found.path)))
      return readStandardMidi(await readBytes(found), shown);
    if (!held.has(found.path)) held.set(found.path, contentOf(found));
    const content = await held.get(found.path)!;
    if (!range) return await findAudioFile(content, shown);
    const end = range.offset + range.byteLength;
    if (end <= content.length)
      return await findAudioFile(partOf(content, range.offset, end), `${shown} at ${range.offset}`);
    return problems.error(
      "ERR_OUT_OF_RANGE",
      path,
      `ends at byte ${end}, but ${found.path} has ${content.length}.`,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return problems.error(
      error.diagnostics[0].code as ErrorCode,
      path,
      `cannot be played. ${faultIn(error.diagnostics[0])}`,
      error.diagnostics[0].remedy,
    );
  }
}

function addToTitle({ title, problems }: Library, media: Media, name: string): void {
  const { id, language } = media;
  const copies = title.media.get(id) ?? [];
  // A copy that all languages share takes the place of each one's.
  const kept = copies.filter((copy) => language !== undefined && copy.language !== language);
  title.media.set(id, [...kept, media]);
  title.unusableMedia = title.unusableMedia.filter((unusable) => unusable.id !== id);
  if (title.banks.length > 0) {
    (title.overrides ??= []).push({
      kind: "media",
      id,
      name,
      language,
      file: problems.file,
      replaces: kept.length < copies.length,
    });
  }
}

/** Adds a library's media to the title, and returns the files that it read. */
export async function readMedia(
  library: Library,
  file: LibraryFile,
  wanted: string[],
): Promise<InputFile[]> {
  const { title, json, problems } = library;
  const candidates = withCarbonCandidates(library, listedCandidates(library));
  const spoken = [...title.languages, ...candidates.map(({ language }) => language)];
  const chosen = chooseLanguages(
    spoken,
    wanted,
    title.languages[0] ?? json.eventMediaLanguage,
    problems.shown,
  );
  title.languages = [...new Set([...title.languages, ...chosen])];

  const used = new Map<string, InputFile>();
  // A file with several recordings in it is read once.
  const held = new Map<string, Promise<Content>>();
  const [present, absent] = [new Set<string>(), new Map<string, Candidate>()];
  // Shared copies come first, so that they replace only what the library did not bring.
  for (const candidate of candidates.sort(
    (left, right) => Number(!right.language) - Number(!left.language),
  )) {
    const { id, key, language, record } = candidate;
    const copy = `${id} ${language}`;
    if (present.has(copy) || (language && !chosen.includes(language))) continue;
    const found = locate(library, file, candidate);
    if (!found && record.path === undefined) absent.set(copy, candidate);
    if (!found) continue;
    used.set(found.path, found);
    const content = await readCandidate(library, candidate, found, held);
    present.add(copy);
    absent.delete(copy);
    if (!content) continue;
    if ("notes" in content) (title.midi ??= new Map()).set(id, content);
    else addToTitle(library, { id, language, file: found.path, audio: content }, key);
    library.catalogue.describe(
      { kind: "media", id },
      { name: candidate.range ? undefined : posix.basename(found.path), notes: record.notes },
    );
  }
  for (const { id, path } of absent.values()) {
    problems.warn("WARN_MISSING_MEDIA", path, "has no file beside the library.", {
      object: { kind: "media", id },
      remedy: 'Give it a "path".',
    });
  }
  return [...used.values()];
}
