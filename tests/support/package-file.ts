import { join, u32 } from "./bank-writer/index.ts";

export interface PackedFile {
  id: number;
  bytes: Uint8Array;
  /** An index into the package's languages, of which the first is "sfx". */
  language?: number;
}

/** A Wwise file package, with 16-byte blocks. */
export function writePackage(
  banks: PackedFile[],
  media: PackedFile[],
  languages = ["sfx"],
  encoding: "utf16le" | "utf8" = "utf16le",
) {
  const names = languages.map((name) => Buffer.from(`${name}\0`, encoding));
  const offsets = names.map(
    (_, index) => 4 + 8 * names.length + Buffer.concat(names.slice(0, index)).length,
  );
  const languageTable = join([
    u32(names.length),
    offsets.map((at, index) => u32(at, index)),
    names,
  ]);
  const sizes = [languageTable.length, 4 + 20 * banks.length, 4 + 20 * media.length, 4];
  const headerEnd = sizes.reduce((sum, size) => sum + size, 28);
  let end = headerEnd;
  const data: Uint8Array[] = [];
  const tables = [banks, media].map((files) => [
    u32(files.length),
    files.map(({ id, bytes, language = 0 }) => {
      const block = Math.ceil(end / 16);
      data.push(new Uint8Array(block * 16 - end), bytes);
      end = block * 16 + bytes.length;
      return u32(id, 16, bytes.length, block, language);
    }),
  ]);
  return join([
    Buffer.from("AKPK"),
    u32(headerEnd - 8, 1, ...sizes),
    languageTable,
    tables,
    u32(0),
    data,
  ]);
}
