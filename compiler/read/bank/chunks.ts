import { inputError } from "../../model/diagnostics.ts";
import type { BankContents } from "./contents.ts";
import { Cursor, Malformed } from "./cursor.ts";
import type { Layout } from "./layout.ts";

const CHUNK_HEADER_SIZE = 8;
const MEDIA_ENTRY_SIZE = 12;

function truncated(file: string, detail: string): Error {
  const cause = `the bank is truncated: ${detail}.`;
  return inputError("ERR_BANK_TRUNCATED", file, cause);
}

/** A bank's chunks, by tag. */
export function listChunks(bytes: Uint8Array, file: string): Map<string, Cursor> {
  const cursor = new Cursor(bytes);
  const chunks = new Map<string, Cursor>();
  // Packagers pad banks with zeros to a whole block.
  while (bytes.subarray(cursor.offset).some((byte) => byte !== 0)) {
    const start = cursor.offset;
    if (cursor.remaining < CHUNK_HEADER_SIZE) {
      throw truncated(file, `it ends inside the chunk header at byte ${start}`);
    }
    const tag = cursor.text(4);
    if (!/^[A-Z\d ]{4}$/.test(tag)) throw new Malformed(`no chunk starts at byte ${start}`);
    if (chunks.has(tag)) throw new Malformed(`it has a second ${tag} chunk at byte ${start}`);
    const size = cursor.u32();
    if (size > cursor.remaining) {
      throw truncated(file, `its ${tag} chunk needs ${size} bytes and has ${cursor.remaining}`);
    }
    chunks.set(tag, cursor.section(size));
  }
  if (chunks.get("DIDX")?.remaining && !chunks.has("DATA")) {
    throw truncated(file, "it lists media and ends before the media's data");
  }
  return chunks;
}

/** The DIDX and DATA chunks. */
export function readMedia(index: Cursor, data: Cursor): BankContents["media"] {
  const stored = data.bytes(data.remaining);
  const media = index.list(Math.floor(index.remaining / MEDIA_ENTRY_SIZE), () => {
    const id = index.u32();
    const start = index.u32();
    const end = start + index.u32();
    if (end > stored.length) throw new Malformed(`media ${id} lies outside the bank's data`);
    return { id, bytes: stored.subarray(start, end) };
  });
  index.expectEnd();
  return media;
}

/** The STID chunk. */
export function readBankNames(cursor: Cursor): BankContents["bankNames"] {
  cursor.skip(4); // The kind of name, always a bank's.
  const names = cursor.list(cursor.u32(), () => [cursor.u32(), cursor.text(cursor.u8())] as const);
  cursor.expectEnd();
  return new Map(names);
}

/** The INIT chunk. */
export function readPluginLibraries(cursor: Cursor, layout: Layout): Map<number, string> {
  const readName = (): string =>
    layout.has.terminatedText ? cursor.terminatedText() : cursor.text(cursor.u32());
  return new Map(cursor.list(cursor.u32(), () => [cursor.u32(), readName()] as const));
}
