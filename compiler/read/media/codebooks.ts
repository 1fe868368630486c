import { brotliDecompressSync } from "node:zlib";
import { CODEBOOK_DATA } from "./codebook-data.ts";

/** A codebook as a standard Vorbis setup header holds it. */
export interface Codebook {
  bytes: Uint8Array;
  bitLength: number;
}

let table: Codebook[] | undefined;

/** Wwise leaves codebooks out of its files, and names them by their place in this table. */
export function codebook(id: number): Codebook {
  table ??= unpackTable();
  if (id >= table.length) throw new Error(`it names an unknown Vorbis codebook, ${id}`);
  return table[id];
}

function unpackTable(): Codebook[] {
  const data = brotliDecompressSync(Buffer.from(CODEBOOK_DATA, "base64"));
  const books: Codebook[] = [];
  for (let at = 0; at < data.length;) {
    const bitLength = data.readUint32LE(at);
    const end = at + 4 + Math.ceil(bitLength / 8);
    books.push({ bytes: data.subarray(at + 4, end), bitLength });
    at = end;
  }
  return books;
}
