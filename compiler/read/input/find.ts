import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { diskFile, namesNearby } from "./disk.ts";
import { folded, type InputFile } from "./file.ts";

/** The file at a relative path that may have been written on any system, if there is one. */
export type FileFinder = (path: string) => InputFile | undefined;

function normalised(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/"));
}

/** By folded name. One that several share is ambiguous, and finds nothing. */
function byFolded<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
): Map<string, Item | undefined> {
  const found = new Map<string, Item | undefined>();
  for (const item of items) {
    const key = folded(nameOf(item));
    found.set(key, found.has(key) ? undefined : item);
  }
  return found;
}

export function findOnDisk(folder: string): FileFinder {
  const listings = new Map<string, Map<string, string | undefined>>();
  return (given) => {
    const path = normalised(given);
    let shown = folder;
    for (const step of path.split("/")) {
      if (!listings.has(shown)) listings.set(shown, byFolded(namesNearby(shown), String));
      const name = listings.get(shown)!.get(folded(step));
      if (!name && !existsSync(join(shown, step))) return undefined;
      shown = join(shown, name ?? step);
    }
    return diskFile(shown, path);
  };
}

/** Searches `files` from one of their folders. */
export function findAmong(files: InputFile[], folder: string): FileFinder {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byLooseName = byFolded(files, ({ path }) => path);
  return (given) => {
    const path = posix.join(folder, normalised(given));
    const found = byPath.get(path) ?? byLooseName.get(folded(path));
    return found && { ...found, path: normalised(given) };
  };
}
