import { resolve } from "node:path";
import type { Diagnostic } from "../model/diagnostics.ts";
import { defaultSettings, type Title } from "../model/title.ts";
import { gatherFiles, shownName, type Input } from "./input/gather.ts";
import { readMetadata } from "./metadata/index.ts";
import { bankDiagnostics, banksOf, orderBankFiles, readBankFiles } from "./title/banks.ts";
import { checkHierarchy } from "./title/hierarchy.ts";
import { incompleteObjects } from "./title/incomplete.ts";
import { chooseLanguages, LanguageNames } from "./title/languages.ts";
import { findLooseMedia } from "./title/loose-media.ts";
import { readMedia } from "./title/media.ts";
import { countObjects, mergeObjects } from "./title/merge.ts";
import { missingBanks, missingInitBank, missingNames } from "./title/missing.ts";
import { completeNames, readWords } from "./title/names.ts";
import { completeSyncs } from "./title/syncs.ts";

export type { Input };

export interface ReadOptions {
  /** Which platform to read, where the input holds several. */
  platform?: string;
  /** Which languages to read, the default one first. All of them, if absent. */
  languages?: string[];
  /** Word-list files, whose names are matched by hash. */
  names?: string[];
  /** A Wwise project's folder or .wproj, for paths, notes and parameter ranges. */
  project?: string;
}

export interface ReadResult {
  title: Title;
  diagnostics: Diagnostic[];
  /** Absolute: each folder or file that was named, and each file on disk that was used. */
  inputPaths: string[];
}

/** Reads whatever Wwise generated into one title. Throws `InputError` on unusable input. */
export async function readTitle(inputs: Input[], options: ReadOptions = {}): Promise<ReadResult> {
  const { languages: wanted = [], names: wordLists = [] } = options;
  const notes: Diagnostic[] = [];
  const { files, project, named } = await gatherFiles(inputs, options, notes);
  const metadata = await readMetadata(files, project);
  const { catalogue } = metadata;
  const { descriptions } = catalogue;
  const words = await readWords(wordLists, files);

  const languageNames = new LanguageNames(catalogue);
  const allBanks = await readBankFiles(files, catalogue, words, languageNames);
  const allLoose = findLooseMedia(files, allBanks, catalogue, languageNames, notes);
  const found = [...allBanks, ...allLoose].map(({ language }) => language);
  const languages = chooseLanguages(found, wanted, catalogue.defaultLanguage, shownName(inputs));
  const isWanted = ({ language }: { language?: string }): boolean =>
    language === undefined || languages.includes(language);
  const banks = orderBankFiles(allBanks.filter(isWanted), languages, notes);
  const loose = allLoose.filter(isWanted);

  const objects = mergeObjects(banks, descriptions, notes);
  checkHierarchy(objects, banks, descriptions);
  const title: Title = {
    ...objects,
    ...completeSyncs(objects, catalogue),
    ...(await readMedia(banks, loose, languages, catalogue, notes)),
    banks: banksOf(banks),
    settings: {
      ...defaultSettings(),
      ...banks.find(({ contents }) => contents.settings)?.contents.settings,
    },
    languages,
    descriptions,
    objectCounts: countObjects(banks),
    incomplete: incompleteObjects(banks),
  };
  completeNames(title, catalogue, words, notes);

  const diagnostics = [
    ...notes,
    ...bankDiagnostics(banks),
    ...missingInitBank(title, banks),
    ...missingBanks(title, banks, catalogue, wanted.length === 0),
    ...missingNames(title, metadata),
  ];
  const packages = files.filter(({ path }) => /\.pck$/i.test(path));
  const used = [...[...allBanks, ...loose].map(({ file }) => file), ...packages, ...metadata.used];
  const onDisk = [
    ...named,
    ...wordLists.map((path) => resolve(path)),
    ...used.flatMap(({ disk }) => disk ?? []),
  ];
  return { title, diagnostics, inputPaths: [...new Set(onDisk)].sort() };
}
