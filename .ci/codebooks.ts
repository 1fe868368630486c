// Derives compiler/read/media/codebook-data.ts from the source of libvorbis 1.3.7:
//   apt-get source libvorbis && npx tsx .ci/codebooks.ts libvorbis-1.3.7
// Wwise numbers its codebooks in the order that these three files define them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { BitWriter } from "../compiler/read/media/bits.ts";

const BOOK_FILES = [
  "lib/books/floor/floor_books.h",
  "lib/books/uncoupled/res_books_uncoupled.h",
  "lib/books/coupled/res_books_stereo.h",
];

function fieldsOf(initializer: string): string[] {
  return initializer
    .split(",")
    .map((field) => field.replace(/\(.*\)/, "").trim())
    .filter((field) => field !== "");
}

/** Packs a `static_codebook` as section 3.2.1 of the Vorbis specification lays it out. */
function pack(fields: string[], arrays: Map<string, number[]>): BitWriter {
  const [dimensions, entries, , lookupType, minimum, delta, valueBits, sequence] =
    fields.map(Number);
  const lengths = arrays.get(fields[2])!;
  const sparse = lengths.includes(0);
  const book = new BitWriter();
  book.text("BCV");
  book.write(dimensions, 16);
  book.write(entries, 24);
  book.write(0, 1); // not ordered by length
  book.write(Number(sparse), 1);
  for (const length of lengths) {
    if (sparse) book.write(Number(length > 0), 1);
    if (length > 0) book.write(length - 1, 5);
  }
  book.write(lookupType, 4);
  if (lookupType > 0) {
    book.write(minimum, 32);
    book.write(delta, 32);
    book.write(valueBits - 1, 4);
    book.write(sequence, 1);
    for (const value of arrays.get(fields[8])!) book.write(value, valueBits);
  }
  return book;
}

const [folder] = process.argv.slice(2);
const source = BOOK_FILES.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
const arrays = new Map<string, number[]>();
for (const [, name, values] of source.matchAll(/(\w+)\[\] = \{([^}]*)\}/g)) {
  arrays.set(name, fieldsOf(values).map(Number));
}
const table = new BitWriter();
for (const [, initializer] of source.matchAll(/static_codebook \w+ = \{([^}]*)\}/g)) {
  const book = pack(fieldsOf(initializer), arrays);
  table.write(book.bitLength, 32);
  table.append(book.finish());
}

const notice = readFileSync(join(folder, "COPYING"), "utf8").trim();
const lines = brotliCompressSync(table.finish())
  .toString("base64")
  .match(/.{1,100}/g)!;
writeFileSync(
  new URL("../compiler/read/media/codebook-data.ts", import.meta.url),
  `/*! The codebooks of libvorbis 1.3.7. Written by .ci/codebooks.ts; do not edit.

${notice}
*/

/** Brotli, in base64. Each book is its length in bits (32-bit), then its bits, padded to a byte. */
export const CODEBOOK_DATA: string = \`
${lines.join("\n")}
\`;
`,
);
