import type { Diagnostic } from "../../model/diagnostics.ts";
import { descriptionKey } from "../../model/names.ts";
import { defaultSettings, type Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { ReadOptions, ReadResult } from "../index.ts";
import type { Gathered } from "../input/gather.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import { readMetadata } from "../metadata/index.ts";
import { bankDiagnostics, banksOf, orderBankFiles, readBankFiles } from "./banks.ts";
import { checkHierarchy } from "./hierarchy.ts";
import { incompleteObjects } from "./incomplete.ts";
import { chooseLanguages, LanguageNames } from "./languages.ts";
import { findLooseMedia } from "./loose-media.ts";
import { readMedia } from "./media.ts";
import { countObjects, mergeObjects } from "./merge.ts";
import { addMidi } from "./midi.ts";
import { missingBanks, missingInitBank, missingNames } from "./missing.ts";
import { completeNames, readWords } from "./names.ts";
import { nameByLibraries } from "./plugin-types.ts";
import { readResponses } from "./responses.ts";
import { linkSidechains } from "./sidechains.ts";
import { completeSyncs } from "./syncs.ts";
import { AFTER_2017_1, upgradeFrom2017 } from "./wwise-2017.ts";

/** A title, with what is needed to name whatever is added to it. */
export interface NamedTitle extends ReadResult {
  catalogue: Catalogue;
  words: Map<Id, string>;
}

/** Reads whatever Wwise generated into one title. */
export async function readGenerated(
  { files, project, named }: Gathered,
  shown: string,
  options: ReadOptions,
  notes: Diagnostic[],
): Promise<NamedTitle> {
  const { languages: wanted = [], names: wordLists = [] } = options;
  const metadata = await readMetadata(files, project?.files ?? []);
  const { catalogue } = metadata;
  const { descriptions } = catalogue;
  const words = await readWords(wordLists, files);

  const languageNames = new LanguageNames(catalogue);
  const allBanks = await readBankFiles(files, catalogue, words, languageNames);
  const allLoose = findLooseMedia(files, allBanks, catalogue, languageNames, notes);
  const found = [...allBanks, ...allLoose].map(({ language }) => language);
  const languages = chooseLanguages(found, wanted, catalogue.defaultLanguage, shown);
  const isWanted = ({ language }: { language?: string }): boolean =>
    language === undefined || languages.includes(language);
  const banks = orderBankFiles(allBanks.filter(isWanted), languages, notes);
  const loose = allLoose.filter(isWanted);

  const objects = mergeObjects(banks, descriptions, notes);
  checkHierarchy(
    objects,
    (field, id) => (banks.find(({ contents }) => contents[field].has(id)) ?? banks[0]).file,
    descriptions,
  );
  // Init.txt lists acoustic textures among the game parameters.
  for (const id of banks.flatMap(({ contents }) => contents.textures)) {
    catalogue.listed.delete(descriptionKey("parameter", id));
  }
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
  if (catalogue.midiInputNames.size > 0) title.midiInputNames = catalogue.midiInputNames;
  await addMidi(title, banks, loose, notes);
  linkSidechains(title.plugins, banks);
  await readResponses(title.plugins, banks, loose, notes);
  if (banks.some(({ contents }) => contents.version < AFTER_2017_1.bankVersion)) {
    upgradeFrom2017(title);
  }
  completeNames(title, catalogue, words, notes);
  nameByLibraries(banks, catalogue);

  const diagnostics = [
    ...notes,
    ...bankDiagnostics(banks),
    ...missingInitBank(title, banks),
    ...missingBanks(title, banks, catalogue, wanted.length === 0),
    ...missingNames(title, metadata),
  ];
  const packages = files.filter(({ path }) => /\.pck$/i.test(path));
  const used = [...[...allBanks, ...loose].map(({ file }) => file), ...packages, ...metadata.used];
  const inputPaths = [...named, ...used.flatMap(({ disk }) => disk ?? [])];
  return { title, diagnostics, inputPaths, catalogue, words };
}
