import { inputError } from "../../model/diagnostics.ts";
import { causeOf, extensionOf, readEach, stemOf, textOf, type InputFile } from "../input/file.ts";
import { LIMITS, mebibytes } from "../input/limits.ts";
import { isBankListing, readBankListing } from "./bank-listing.ts";
import { Catalogue } from "./catalogue.ts";
import { isIdHeader, readIdHeader } from "./id-header.ts";
import { readPluginInfo } from "./plugin-info.ts";
import { parseWorkUnit, readProjectLanguages, readWorkUnits, type WorkUnit } from "./project.ts";
import { readSoundbanksInfo, UNUSED_LISTS } from "./soundbanks-info.ts";
import { isElement } from "./tree.ts";
import { parseXml } from "./xml.ts";

export interface Metadata {
  catalogue: Catalogue;
  /** The files that turned out to be metadata. */
  used: InputFile[];
  unreadable: { file: InputFile; cause: string; inProject: boolean }[];
}

/** Returns false for a file that is something else, such as PlatformInfo.xml or a README. */
function readGenerated(file: InputFile, text: string, catalogue: Catalogue): boolean {
  const extension = extensionOf(file.path);
  if (extension === "txt") {
    if (!isBankListing(text)) return false;
    readBankListing(text, file.path, catalogue, !file.companion);
  } else if (extension === "h") {
    if (!isIdHeader(text)) return false;
    readIdHeader(text, file.path, catalogue);
  } else {
    if (!/[<"](SoundBanksInfo|PluginInfo)\b/.test(text)) return false;
    const document: unknown = extension === "xml" ? parseXml(text, UNUSED_LISTS) : JSON.parse(text);
    if (!isElement(document)) return false;
    readPluginInfo(document.PluginInfo, catalogue);
    // PluginInfo names no object, so a title that has nothing else still lacks its names.
    if (!isElement(document.SoundBanksInfo)) return false;
    readSoundbanksInfo(document.SoundBanksInfo, file.path, catalogue, !file.companion);
  }
  return true;
}

function withoutExtension({ path }: InputFile): string {
  return path.replace(/\.\w+$/, "").toLowerCase();
}

/** Reads the most telling sources first, since whatever is said first stands. */
export async function readMetadata(files: InputFile[], project: InputFile[]): Promise<Metadata> {
  const catalogue = new Catalogue();
  const metadata: Metadata = { catalogue, used: [], unreadable: [] };
  const ofType = (...extensions: string[]): InputFile[] =>
    files.filter(({ path }) => extensions.includes(extensionOf(path)));
  const banks = new Set(ofType("bnk").map(withoutExtension));
  const isTitleWide = ({ path }: InputFile): boolean =>
    /^(soundbanksinfo|wwise_ids)$/i.test(stemOf(path));

  const readAll = (
    list: InputFile[],
    read: (file: InputFile, text: string) => boolean,
  ): Promise<void[]> =>
    readEach(list, (file, bytes) => {
      if (bytes.length > LIMITS.metadataBytes) {
        throw inputError(
          "ERR_INPUT_LIMIT",
          file.shown,
          `is larger than the limit of ${mebibytes(LIMITS.metadataBytes)} for metadata`,
        );
      }
      try {
        const text = textOf(bytes);
        const isEmpty = text.trim() === "";
        // An empty bank has an empty listing.
        if (isEmpty && extensionOf(file.path) === "txt") return;
        const isExpected = isTitleWide(file) || banks.has(withoutExtension(file));
        if (read(file, text)) metadata.used.push(file);
        else if (isExpected)
          throw new Error(isEmpty ? "it is empty" : "it is not Wwise metadata in UTF-8");
      } catch (error) {
        metadata.used.push(file);
        metadata.unreadable.push({ file, cause: causeOf(error), inProject: list === project });
      }
    });
  const generated = (file: InputFile, text: string): boolean =>
    readGenerated(file, text, catalogue);

  const structured = ofType("xml", "json");
  await readAll(structured.filter(isTitleWide), generated);
  await readAll(
    structured.filter((file) => !isTitleWide(file)),
    generated,
  );
  await readAll(ofType("txt"), generated);
  const units: WorkUnit[] = [];
  await readAll(project, ({ path }, text) => {
    if (extensionOf(path) === "wproj") readProjectLanguages(text, catalogue);
    else units.push(...parseWorkUnit(text, path));
    return true;
  });
  readWorkUnits(units, catalogue);
  await readAll(ofType("h"), generated);
  for (const [id, name] of catalogue.sourceNames)
    catalogue.describe({ kind: "media", id }, { name });
  return metadata;
}
