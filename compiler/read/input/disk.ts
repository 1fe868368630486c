import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Extent } from "../../cache/content.ts";
import { inputError } from "../../model/diagnostics.ts";
import { causeOf, compareText, isIgnoredName, isUsedPath, type InputFile } from "./file.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** Wwise puts banks at most this far below the platform's folder: Event/English(US)/19/. */
const BANK_FOLDER_DEPTH = 3;

function onDisk<Result>(path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ENOENT"
      ? inputError("ERR_INPUT_NOT_FOUND", path, "no such file or folder")
      : inputError("ERR_UNREADABLE_INPUT", path, `cannot be read (${causeOf(error)})`);
  }
}

export function statOf(path: string): Stats {
  return onDisk(path, () => statSync(path));
}

function checkedSize(path: string): number {
  const stats = statOf(path);
  if (!stats.isFile()) throw inputError("ERR_UNREADABLE_INPUT", path, "is not an ordinary file");
  if (stats.size > LIMITS.fileBytes) {
    const cause = `is larger than the limit of ${mebibytes(LIMITS.fileBytes)} for one file`;
    throw inputError("ERR_INPUT_LIMIT", path, cause);
  }
  return stats.size;
}

function readFromDisk(path: string): Uint8Array {
  checkedSize(path);
  return onDisk(path, () => readFileSync(path));
}

export function diskFile(shown: string, path = basename(shown)): InputFile {
  const disk = resolve(shown);
  const locate = (): Extent => ({ file: disk, offset: 0, length: checkedSize(shown) });
  return { path, shown, disk, read: () => readFromDisk(shown), locate };
}

/** The names in a folder that is searched only on the off chance: none if it cannot be listed. */
export function namesNearby(folder: string): string[] {
  try {
    return readdirSync(folder).sort(compareText);
  } catch {
    return [];
  }
}

function leadsToFolder(link: string): boolean {
  try {
    return statSync(link).isDirectory();
  } catch {
    return false;
  }
}

/** Every file of use in a folder tree. Links are followed, and each folder is entered once. */
export function listFolder(root: string): InputFile[] {
  const files: InputFile[] = [];
  const entered = new Set<string>();
  let entries = 0;
  const refuse = (limit: string): Error =>
    inputError(
      "ERR_INPUT_LIMIT",
      root,
      `exceeds the limit of ${limit}.`,
      "Name the banks' folder.",
    );

  const enter = (segments: string[]): void => {
    const folder = join(root, ...segments);
    const real = onDisk(folder, () => realpathSync(folder));
    if (entered.has(real)) return;
    entered.add(real);
    if (segments.length > LIMITS.folderDepth) throw refuse(`${LIMITS.folderDepth} nested folders`);
    const listed = onDisk(folder, () => readdirSync(folder, { withFileTypes: true }));
    entries += listed.length;
    if (entries > LIMITS.files) throw refuse(`${LIMITS.files} files`);
    for (const entry of listed.sort((left, right) => compareText(left.name, right.name))) {
      if (isIgnoredName(entry.name)) continue;
      const shown = join(folder, entry.name);
      const inner = [...segments, entry.name];
      if (entry.isDirectory() || (entry.isSymbolicLink() && leadsToFolder(shown))) enter(inner);
      else if (isUsedPath(entry.name)) files.push(diskFile(shown, inner.join("/")));
    }
  };
  enter([]);
  return files;
}

/** The platform's folder that a bank lies in, or else the bank's own. */
function platformFolderOf(bank: string): string {
  let folder = dirname(bank);
  for (let level = 0; level <= BANK_FOLDER_DEPTH; level++, folder = join(folder, "..")) {
    const names = namesNearby(folder);
    if (names.some((name) => /^(init\.bnk|soundbanksinfo\.\w+)$/i.test(name))) return folder;
  }
  return dirname(bank);
}

/** Banks that were named one by one, with the metadata and loose media that lie beside them. */
export function listNamedBanks(banks: string[]): InputFile[] {
  const files = new Map<string, InputFile>();
  const searched = new Set<string>();
  for (const bank of banks) {
    const root = platformFolderOf(bank);
    const fileAt = (shown: string): InputFile =>
      diskFile(shown, relative(root, shown).split(sep).join("/"));
    files.set(resolve(bank), fileAt(bank));

    for (const folder of [dirname(bank), root]) {
      if (searched.has(resolve(folder))) continue;
      searched.add(resolve(folder));
      for (const name of namesNearby(folder)) {
        const shown = join(folder, name);
        const isFolder = leadsToFolder(shown);
        const inMedia = isFolder && /^media$/i.test(name) ? listFolder(shown) : [];
        const found = isFolder || isIgnoredName(name) ? inMedia.map((file) => file.shown) : [shown];
        for (const path of found.filter((each) => /\.(wem|xml|json|txt|h)$/i.test(each))) {
          files.set(resolve(path), { ...fileAt(path), companion: true });
        }
      }
    }
  }
  return [...files.values()];
}
