import type { InputFile } from "../../input/file.ts";
import type { LibraryFile } from "../../input/libraries.ts";
import { isNumeric } from "../ids.ts";
import { own, type Library } from "../library.ts";
import { languageOf, pathOf, type Candidate } from "../media-candidates.ts";
import type { FileJson } from "../schema.ts";

/** Adds where Carbon keeps media. Best first: prepared files, others, ranges of banks, `<id>.wem`. */
export function withCarbonCandidates(library: Library, loose: Candidate[]): Candidate[] {
  const { json, problems } = library;
  const embedded = [...library.index(json.embeddedMedia, ["embeddedMedia"])].flatMap(
    ([id, { key, json: given, path: at }]) => {
      library.listedMedia.add(id);
      return [given].flat().flatMap((range, index) => {
        const [path, record] = [pathOf(at, given, index), own(json.banks, range.bank)];
        if (record)
          return [
            {
              id,
              key,
              path,
              language: languageOf(range.language ?? record.language),
              record,
              range,
            },
          ];
        return (
          problems.missing([...path, "bank"], "the bank", range.bank, [["banks"]], () =>
            Object.keys(json.banks),
          ) ?? []
        );
      });
    },
  );
  return [
    ...loose.sort((left, right) => Number(right.record.prepared) - Number(left.record.prepared)),
    ...embedded,
    // As extracted from a bank, or as Wwise names loose media.
    ...[...loose, ...embedded]
      .filter(({ key, record }) => isNumeric(key) && record.path === undefined)
      .map((each) => ({
        ...each,
        range: undefined,
        record: { prepared: false, logicalPath: `${each.key}.wem` },
      })),
  ];
}

/** Carbon's locators are for a host to resolve, so they are only tried. */
export function tryLocators(file: LibraryFile, record: FileJson): InputFile | undefined {
  const stored = [record.logicalPath, record.storagePath, record.resPath?.replace(/^res:\/*/, "")];
  return stored.map((guess) => (guess ? file.beside(guess) : undefined)).find(Boolean);
}
