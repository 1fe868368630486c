import type { Declaration } from "../lower/code/expression.ts";
import type { Program } from "../lower/program/program.ts";
import { referencesOf } from "../lower/program/support.ts";
import { nameToId } from "../model/names.ts";

/** A pack that is the same whatever the game uses: the title's headers, or a part of a stream. */
export interface FixedShelf {
  files: string[];
  /** It is fetched whole. */
  whole: boolean;
}

/** A file that is packed with those that are loaded with it, of the ones that the game uses. */
export interface SortedShelf {
  /** What is never loaded together: languages, fallbacks, and the later chunks of streams. */
  lane: string;
  /** The banks that reach it. */
  banks: string;
  /** The ID of the first event that reaches it, and its own number within that. */
  order: [event: number, media: number, chunk: number];
}

export type Shelf = FixedShelf | SortedShelf;

/** About as much as a stream reads ahead. */
const STREAM_PACK_BYTES = 128_000;
/** Some hosts allow 1,000 files. Past this many, streams are read by range like other media. */
const MOST_STREAM_PACKS = 400;

interface Users {
  banks: number[];
  event: number;
}

function usersOfMedia({ banks, events, dialogues, buses }: Program): Map<Declaration, Users> {
  const users = new Map<Declaration, Users>();
  const all = { id: undefined, events: [...events, ...dialogues, ...buses] };
  for (const bank of [...banks, all]) {
    const reached = new Set<Declaration>();
    for (const { id, declaration: root } of bank.events) {
      const pending = [root];
      for (const declaration of pending) {
        if (reached.has(declaration)) continue;
        reached.add(declaration);
        for (const reference of referencesOf(declaration).references) pending.push(reference);
        if (!declaration.meaning.chunks) continue;
        if (!users.has(declaration)) users.set(declaration, { banks: [], event: id });
        if (bank.id !== undefined) users.get(declaration)!.banks.push(bank.id);
      }
    }
  }
  return users;
}

function streamPacks(chunks: string[], { mediaFiles }: Program): string[][] {
  const packs: string[][] = [];
  let filled = Infinity;
  for (const file of chunks) {
    if (filled >= STREAM_PACK_BYTES) {
      packs.push([]);
      filled = 0;
    }
    packs.at(-1)!.push(file);
    filled += mediaFiles.get(file)!.length;
  }
  return packs;
}

/** By media file, what the title knows of where it should be packed. */
export function shelvesOf(program: Program): Map<string, Shelf> {
  const shelves = new Map<string, Shelf>();
  const headers = new Set<string>();
  const streams: string[][] = [];
  /** First chunks, which another stream may hold too, as when both have a silence. */
  const loaded = new Set<string>();
  for (const [{ head, meaning }, { banks, event }] of usersOfMedia(program)) {
    for (const header of meaning.headers ?? []) headers.add(header);
    const media = nameToId(`${head.id}`);
    for (const [copy, chunks] of meaning.chunks!.entries()) {
      for (const [chunk, file] of chunks.entries()) {
        if (loaded.has(file)) continue;
        if (!chunk) loaded.add(file);
        const lane = [meaning.language, +!!meaning.fallbacks?.includes(copy), chunk > 0].join();
        shelves.set(file, { lane, banks: banks.join(), order: [event, media, chunk] });
      }
      for (const pack of streamPacks(chunks.slice(1), program)) streams.push(pack);
    }
  }
  for (const files of streams.length <= MOST_STREAM_PACKS ? streams : []) {
    const shelf = { files, whole: true };
    for (const file of files) if (!loaded.has(file)) shelves.set(file, shelf);
  }
  const shelf = { files: [...headers].sort(), whole: false };
  for (const file of headers) shelves.set(file, shelf);
  return shelves;
}
