import { nameToId } from "../model/names.ts";
import type { FixedShelf, Shelf, SortedShelf } from "./shelves.ts";

export interface ShelvedFile {
  name: string;
  bytes: Uint8Array;
  shelf: Shelf;
}

type SortedFile = ShelvedFile & { shelf: SortedShelf };

/** Less is not worth a request of its own, nor a file. */
const LEAST_BYTES = 32_000;
/** A host that ignores ranges sends a whole pack for one sound. */
const MOST_BYTES = 4_000_000;
/** Smaller banks share packs, so that a title of a thousand banks has no thousand files. */
const LEAST_SHARE = 1 / 100;
/** A changed sound renames its pack, so even one bank with all the media has this many. */
const LEAST_PACKS = 3;

const bytesIn = (files: ShelvedFile[]): number =>
  files.reduce((sum, { bytes }) => sum + bytes.length, 0);

function grouped<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

function inOrder({ shelf: a }: SortedFile, { shelf: b }: SortedFile): number {
  if (a.banks !== b.banks) return a.banks < b.banks ? -1 : 1;
  return a.order.map((value, index) => value - b.order[index]).find(Boolean) ?? 0;
}

/**
 * Divides files into packs, each in its order. A file's pack follows from its IDs and not from the
 * lengths of those before it, so a sound that is changed, added or removed renames only its own.
 */
export function layOutPacks(files: ShelvedFile[]): FixedShelf[] {
  const total = bytesIn(files);
  const divided = (
    group: SortedFile[],
    numberOf: (shelf: SortedShelf) => number,
  ): SortedFile[][] => {
    const bytes = bytesIn(group);
    const forCaching = Math.min((LEAST_PACKS * bytes) / total, bytes / (2 * LEAST_BYTES));
    const count = Math.ceil(Math.max(forCaching, bytes / MOST_BYTES));
    // The low bits of Wwise's hash are poorly mixed.
    return grouped(group, ({ shelf }) => (numberOf(shelf) >>> 8) % count);
  };
  const isSmall = (group: SortedFile[]): boolean =>
    bytesIn(group) < Math.min(Math.max(total * LEAST_SHARE, LEAST_BYTES), MOST_BYTES);

  const sorted = files.filter((file): file is SortedFile => "order" in file.shelf).sort(inOrder);
  const packs = grouped(sorted, ({ shelf }) => shelf.lane).flatMap((lane) => {
    const groups = grouped(lane, ({ shelf }) => shelf.banks);
    return [
      ...groups.flatMap((group) => (isSmall(group) ? [] : divided(group, ({ order }) => order[1]))),
      ...divided(groups.filter(isSmall).flat(), ({ banks }) => nameToId(banks)),
    ];
  });
  return [
    ...new Set(files.flatMap(({ shelf }) => ("files" in shelf ? shelf : []))),
    ...packs.map((pack) => ({ files: pack.map(({ name }) => name), whole: false })),
  ];
}
