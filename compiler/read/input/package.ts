import { partOf, type Content } from "../../cache/content.ts";
import {
  diagnostic,
  inputError,
  type Diagnostic,
  type InputError,
} from "../../model/diagnostics.ts";
import { Fields } from "./fields.ts";
import { readPart, textOf, type InputFile } from "./file.ts";
import { LIMITS } from "./limits.ts";

const TABLE_ENTRY_BYTES = 20;
const LONGEST_LANGUAGE_BYTES = 520;

/** The banks and streamed media of a Wwise file package (.pck). */
export function listPackage(pck: InputFile, content: Content, notes: Diagnostic[]): InputFile[] {
  const fields = new Fields(content, pck.shown);
  const refuse = (cause: string): InputError =>
    inputError("ERR_BAD_PACKAGE", pck.shown, `${cause}.`);
  const need = (end: number): void => {
    if (end <= content.length) return;
    throw refuse(`is truncated or damaged: it needs ${end} bytes and has ${content.length}`);
  };
  const u32 = (at: number): number => {
    need(at + 4);
    return fields.u32(at);
  };
  const countAt = (table: number, tableBytes: number, entryBytes: number): number => {
    const count = tableBytes === 0 ? 0 : u32(table);
    if (count > LIMITS.files || count * entryBytes > tableBytes) {
      throw refuse(`is damaged: a table of ${tableBytes} bytes claims ${count} entries`);
    }
    return count;
  };

  if (textOf(fields.bytes(0, 4)) !== "AKPK") {
    throw refuse("is not a Wwise file package: it does not start with AKPK");
  }
  if (u32(8) === 0x01000000) throw refuse("is big-endian");
  if (u32(8) !== 1) throw refuse(`has package version ${u32(8)}; only version 1 is supported`);
  const [languageBytes, bankBytes, mediaBytes, externalBytes] = [12, 16, 20, 24].map(u32);
  const languageTable = 28;
  const bankTable = languageTable + languageBytes;
  const mediaTable = bankTable + bankBytes;
  const externalTable = mediaTable + mediaBytes;
  need(externalTable + externalBytes);

  const languages = new Map<number, string>();
  for (let index = countAt(languageTable, languageBytes, 8) - 1; index >= 0; index--) {
    const entry = languageTable + 4 + index * 8;
    const start = languageTable + u32(entry);
    const name = fields.bytes(start, LONGEST_LANGUAGE_BYTES);
    // Names are in the platform's own character type: two bytes on Windows, one elsewhere.
    const decoder = new TextDecoder(name[1] === 0 ? "utf-16le" : "utf-8");
    const text = decoder.decode(name);
    languages.set(u32(entry + 4), text.split("\0", 1)[0]);
  }

  let storedBytes = 0;
  const listTable = (table: number, tableBytes: number, extension: string): InputFile[] =>
    Array.from({ length: countAt(table, tableBytes, TABLE_ENTRY_BYTES) }, (_, index) => {
      const entry = table + 4 + index * TABLE_ENTRY_BYTES;
      const [id, blockBytes, size, block, languageId] = [0, 4, 8, 12, 16].map((offset) =>
        u32(entry + offset),
      );
      const start = block * Math.max(blockBytes, 1);
      need(start + size);
      storedBytes += size;
      if (storedBytes > content.length) throw refuse("is damaged: its files overlap");
      const language = languageId === 0 ? undefined : languages.get(languageId);
      if (languageId !== 0 && !language) throw refuse(`is damaged: file ${id} has no language`);
      const inner = `${language ? `${language}/` : ""}${id}.${extension}`;
      const shown = `${pck.shown}/${inner}`;
      const locate = (): Content => partOf(content, start, start + size);
      const read = (): Uint8Array => readPart(locate(), shown);
      return { path: `${pck.path}/${inner}`, shown, language, read, locate };
    });

  const externals = countAt(externalTable, externalBytes, TABLE_ENTRY_BYTES);
  if (externals > 0) {
    const fault = `${pck.path}: its ${externals} external source file(s) have no media ID and are left out.`;
    const remedy = "Give external sources to postExternal.";
    notes.push(diagnostic("WARN_UNIDENTIFIED_MEDIA", fault, { file: pck.path, remedy }));
  }
  return [...listTable(bankTable, bankBytes, "bnk"), ...listTable(mediaTable, mediaBytes, "wem")];
}
