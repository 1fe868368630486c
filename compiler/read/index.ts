import { resolve } from "node:path";
import type { Diagnostic } from "../model/diagnostics.ts";
import { withoutSupplied } from "../model/supplied.ts";
import { defaultSettings, emptyObjects, type Title } from "../model/title.ts";
import { gatherFiles, shownName, type Input } from "./input/gather.ts";
import { splitLibraries } from "./input/libraries.ts";
import { Catalogue } from "./metadata/catalogue.ts";
import type { FileMemory } from "./project/file-memory.ts";
import { readGenerated, type NamedTitle } from "./title/generated.ts";
import { completeNames, readWords } from "./title/names.ts";

export type { Input };

export interface ReadOptions {
  /** Which platform to read, where the input holds several. */
  platform?: string;
  /** Which languages to read, the default one first. All of them, if absent. */
  languages?: string[];
  /** Word-list files, whose names are matched by hash. */
  names?: string[];
  /** A Wwise project's folder or .wproj, for paths, notes, parameter ranges and missing media. */
  project?: string;
}

export interface ReadResult {
  title: Title;
  diagnostics: Diagnostic[];
  /** Absolute: each folder or file that was named, and each file on disk that was used. */
  inputPaths: string[];
}

async function emptyTitle(wordLists: string[]): Promise<NamedTitle> {
  const catalogue = new Catalogue();
  const title: Title = {
    ...emptyObjects(),
    banks: [],
    settings: defaultSettings(),
    triggers: new Set(),
    languages: [],
    media: new Map(),
    unusableMedia: [],
    descriptions: catalogue.descriptions,
    objectCounts: {},
  };
  return {
    title,
    catalogue,
    words: await readWords(wordLists, []),
    diagnostics: [],
    inputPaths: [],
  };
}

/** Reads what Wwise generated or, where there are no banks, its project. */
async function readWwise(
  inputs: Input[],
  options: ReadOptions,
  memory?: FileMemory,
): Promise<NamedTitle> {
  const notes: Diagnostic[] = [];
  const gathered = await gatherFiles(inputs, options, notes);
  const { project, isProject, named } = gathered;
  if (project && isProject) {
    const { readProject } = await import("./project/index.ts");
    const read = await readProject(project, options, memory);
    return { ...read, inputPaths: [...named, ...read.inputPaths] };
  }
  const read = await readGenerated(gathered, shownName(inputs), options, notes);
  if (!project) return read;
  const { fillMedia } = await import("./project/fill-media.ts");
  return { ...read, ...(await fillMedia(read, project, gathered.platforms, memory)) };
}

/**
 * Reads banks or a project, then JSON libraries, into one title. Throws `InputError` on unusable
 * input. `memory` spares a later read the files of a project that have not changed.
 */
export async function readTitle(
  inputs: Input[],
  options: ReadOptions = {},
  memory?: FileMemory,
): Promise<ReadResult> {
  const { languages = [], names: wordLists = [] } = options;
  const { libraries, rest } = await splitLibraries(inputs);
  const hasBanks = rest.length > 0 || libraries.length === 0;
  const read = hasBanks ? await readWwise(rest, options, memory) : await emptyTitle(wordLists);
  const { title, catalogue, words, diagnostics } = read;
  let onDisk = [...read.inputPaths, ...wordLists.map((path) => resolve(path))];

  if (libraries.length > 0) {
    // The schema takes a while to build, and most titles have no library.
    const { addLibraries } = await import("./library/index.ts");
    const media = await addLibraries(title, catalogue, libraries, languages, diagnostics);
    // Any name that does not match its ID has been reported with the banks.
    completeNames(title, catalogue, words, []);
    onDisk = onDisk.concat([...libraries, ...media].flatMap(({ disk }) => disk ?? []));
  }
  const supplied = new Set(
    title.overrides?.flatMap(({ kind, id }) => (kind === "media" ? id : [])),
  );
  return {
    title,
    diagnostics: withoutSupplied(
      diagnostics,
      ({ kind, id }) => kind === "media" && supplied.has(id),
    ),
    inputPaths: [...new Set(onDisk)].sort(),
  };
}
