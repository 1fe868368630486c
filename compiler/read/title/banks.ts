import { partOf, type Content } from "../../cache/content.ts";
import { diagnostic, type Diagnostic } from "../../model/diagnostics.ts";
import { descriptionKey, nameToId } from "../../model/names.ts";
import type { Bank } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import { readBank, type BankContents } from "../bank/index.ts";
import {
  compareText,
  extensionOf,
  idInName,
  locateEach,
  readPart,
  stemOf,
  withShownPath,
  type InputFile,
} from "../input/file.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import { readOutline } from "./bank-outline.ts";
import type { LanguageNames } from "./languages.ts";

export const INIT_BANK = nameToId("Init");
const BANK_ID_OFFSET = 12;

/** One .bnk file. A localised bank has one for each language. */
export interface BankFile {
  file: InputFile;
  stored: Content;
  name: string;
  language?: string;
  contents: Omit<BankContents, "media">;
  /** Each may be whole audio, a prefetched start or plug-in media. */
  media: { id: Id; content: Content }[];
}

/** A bank is named before it is read, because the reader's diagnostics use the name. */
function peekId(bytes: Uint8Array): Id {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return bytes.length < BANK_ID_OFFSET + 4 ? 0 : view.getUint32(BANK_ID_OFFSET, true);
}

export function readBankFiles(
  files: InputFile[],
  catalogue: Catalogue,
  words: Map<Id, string>,
  languages: LanguageNames,
): Promise<BankFile[]> {
  const names = new Map<Id, string>();
  const taken = new Set<string>();
  const nameOf = (id: Id, { path }: InputFile): string => {
    const known = catalogue.descriptions.get(descriptionKey("bank", id))?.name ?? words.get(id);
    // A file that was renamed is still best known by its name.
    const plain = known ?? (idInName(path) === undefined ? stemOf(path) : `bank_${id}`);
    const name = names.get(id) ?? (taken.has(plain) ? `${plain}_${id}` : plain);
    names.set(id, name);
    taken.add(name);
    return name;
  };
  const banks = files.filter(({ path }) => extensionOf(path) === "bnk");
  return locateEach(banks, (file, stored) => {
    const outline = readOutline(stored, file.shown);
    const name = nameOf(peekId(outline), file);
    const { media: views, ...contents } = withShownPath(file, () =>
      readBank(outline, file.path, name),
    );
    const media = views.map(({ id, bytes }) => {
      const start = bytes.byteOffset - outline.byteOffset;
      return { id, content: partOf(stored, start, start + bytes.length) };
    });
    const language = languages.ofBank(contents.languageId, file);
    return { file, stored, name, language, contents, media };
  });
}

function compareBytes(...banks: [BankFile, BankFile]): number {
  const [left, right] = banks.map(({ stored, file }) => readPart(stored, file.shown));
  return Buffer.compare(left, right);
}

function isRenamed({ file: { path }, contents: { id } }: BankFile): boolean {
  return nameToId(stemOf(path)) !== id && idInName(path) !== id;
}

/** Puts files in the order that settles which copy of an object is kept, less identical files. */
export function orderBankFiles(
  banks: BankFile[],
  languages: string[],
  notes: Diagnostic[],
): BankFile[] {
  const languageRank = ({ language }: BankFile): number =>
    language === undefined ? -1 : languages.indexOf(language);
  const ordered = banks.toSorted(
    (left, right) =>
      compareText(left.name, right.name) ||
      languageRank(left) - languageRank(right) ||
      Number(isRenamed(left)) - Number(isRenamed(right)) ||
      left.file.path.split("/").length - right.file.path.split("/").length ||
      compareText(left.file.path, right.file.path) ||
      compareBytes(left, right),
  );
  const kept: BankFile[] = [];
  let siblings: BankFile[] = [];
  for (const bank of ordered) {
    if (siblings[0]?.name !== bank.name || siblings[0].language !== bank.language) siblings = [];
    if (siblings.some((sibling) => compareBytes(sibling, bank) === 0)) continue;
    if (siblings.length > 0) {
      const [first, second] = [siblings[0].file.path, bank.file.path];
      const message = `${first} and ${second} are different files of bank ${bank.name}. Both are read, and the first is preferred.`;
      notes.push(diagnostic("WARN_BANK_COPIES", message, { file: second, bank: bank.name }));
    }
    siblings.push(bank);
    kept.push(bank);
  }
  return kept;
}

export function banksOf(files: BankFile[]): Bank[] {
  const banks = new Map<string, Bank>();
  for (const { name, language, contents } of files) {
    const bank = banks.get(name) ?? { id: contents.id, name, languages: [] };
    if (language !== undefined && !bank.languages.includes(language)) bank.languages.push(language);
    banks.set(name, bank);
  }
  return [...banks.values()];
}

/** What the bank reader said, once for an object that several banks hold. */
export function bankDiagnostics(banks: BankFile[]): Diagnostic[] {
  const distinct = new Map<string, Diagnostic>();
  for (const { file, contents } of banks) {
    for (const diagnostic of contents.diagnostics) {
      const key = diagnostic.object
        ? diagnostic.message.replace(file.path, "")
        : diagnostic.message;
      if (!distinct.has(key)) distinct.set(key, diagnostic);
    }
  }
  return [...distinct.values()];
}
