import { diagnostic, type Diagnostic, type WarningCode } from "../../model/diagnostics.ts";
import type { Media } from "../../model/media.ts";
import { nameOrId } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { MediaUse } from "../bank/index.ts";
import { locateEach, type InputFile } from "../input/file.ts";
import type { WemResult } from "../media/index.ts";
import { findWem } from "../media/origin.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import type { BankFile } from "./banks.ts";
import type { LooseMedia } from "./loose-media.ts";
import { conflictWarning } from "./merge.ts";

/** One place where a piece of media was found. */
interface Candidate {
  id: Id;
  language?: string;
  file: InputFile;
  inBank: boolean;
  result: WemResult;
}

function embeddedMedia(
  banks: BankFile[],
  uses: Map<Id, MediaUse>,
  isAudio: (id: Id) => boolean,
  catalogue: Catalogue,
): Candidate[] {
  return banks.flatMap(({ file, language, media }) =>
    media
      // Wwise leaves an empty entry where it could not find a source file.
      .filter(({ id, content }) => content.length > 0 && isAudio(id))
      .map(({ id, content }) => {
        // A localised bank also holds its own copy of the shared media that it plays.
        const isLocalised = uses.get(id)?.languageSpecific ?? !catalogue.sharedMedia.has(id);
        const result = findWem(content, `${file.shown}, media ${id}`);
        return { id, language: isLocalised ? language : undefined, file, inBank: true, result };
      }),
  );
}

function looseMedia(loose: LooseMedia[]): Promise<Candidate[]> {
  const byFile = new Map(loose.map((media) => [media.file, media]));
  return locateEach([...byFile.keys()], (file, content) => {
    const result = findWem(content, file.shown);
    return { ...byFile.get(file)!, inBank: false, result };
  });
}

/** Why media that has no whole copy cannot be played. Nothing, if it was never meant to be. */
function faultOf(
  copies: Candidate[],
  use: MediaUse | undefined,
  name: string,
): Diagnostic | undefined {
  // A broken streamed file explains more than the start of it that a bank holds.
  const { id, language, file, inBank, result } = copies.find((copy) => !copy.inBank) ?? copies[0];
  const place = { file: file.path, object: { kind: "media", id } };
  if (result.kind === "unusable") {
    const message = result.diagnostic.message.replace(file.shown, () => file.path);
    return { ...result.diagnostic, ...place, message: `${message} (Source: ${name})` };
  }
  if (result.kind === "notAudio") {
    const message = `${file.path}: media ${id} (${name}) is played by a sound, but is not a WEM file.`;
    return use && diagnostic("WARN_MEDIA_MALFORMED", message, place);
  }
  if (inBank && use?.storage !== "inBank") {
    const message = `${language ? `${language}/` : ""}${id}.wem (${name}) is missing: it is streamed, and ${file.path} holds only its start.`;
    return diagnostic("WARN_MEDIA_PREFETCH_ONLY", message, place);
  }
  const message = `${file.path}: media ${id} (${name}) is truncated.`;
  return diagnostic("WARN_MEDIA_TRUNCATED", message, place);
}

/** Keeps the first whole copy of each media in each language: banks in order, then loose files. */
export async function readMedia(
  banks: BankFile[],
  loose: LooseMedia[],
  languages: string[],
  catalogue: Catalogue,
  notes: Diagnostic[],
): Promise<Pick<Title, "media" | "unusableMedia">> {
  const uses = new Map(banks.toReversed().flatMap(({ contents }) => [...contents.sources]));
  const ofPlugins = new Set(banks.flatMap(({ contents }) => contents.pluginMedia));
  const isAudio = (id: Id): boolean => !ofPlugins.has(id) && !uses.get(id)?.midi;
  const rank = ({ language }: Candidate): number => (language ? languages.indexOf(language) : -1);
  const candidates = [
    ...embeddedMedia(banks, uses, isAudio, catalogue),
    ...(await looseMedia(loose.filter(({ id }) => isAudio(id)))),
  ].sort((left, right) => left.id - right.id || rank(left) - rank(right));

  const groups: Candidate[][] = [];
  for (const candidate of candidates) {
    const group = groups.at(-1);
    if (group?.[0].id === candidate.id && group[0].language === candidate.language)
      group.push(candidate);
    else groups.push([candidate]);
  }

  const found: Pick<Title, "media" | "unusableMedia"> = { media: new Map(), unusableMedia: [] };
  for (const copies of groups) {
    const [{ id, language }] = copies;
    const key = language === undefined ? { id } : { id, language };
    const name = nameOrId(catalogue.descriptions, "media", id);
    const [kept, ...others] = copies.flatMap(({ file, result }): Media[] =>
      result.kind === "audio" ? [{ ...key, file: file.path, audio: result.audio }] : [],
    );
    if (kept) {
      found.media.set(id, [...(found.media.get(id) ?? []), kept]);
      const rivals = others.filter(({ audio }) => audio.fingerprint() !== kept.audio.fingerprint());
      for (const { file } of rivals)
        notes.push(conflictWarning(kept.file, file, name, { kind: "media", id }));
      continue;
    }
    const fault = faultOf(copies, uses.get(id), name);
    if (!fault) continue;
    notes.push(fault);
    found.unusableMedia.push({ ...key, code: fault.code as WarningCode });
  }
  return found;
}
