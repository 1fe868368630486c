import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { watch } from "chokidar";

/** What could join a title by appearing in a watched folder. */
const INPUT_FILE = /\.(bnk|pck|zip|wem|xml|json|gz|txt|h|wwu|wproj|wav|ogg|opus|flac|mp3)$/i;

export interface FileWatcher {
  /** Also follows these files, wherever they are. */
  add(files: string[]): void;
  close(): Promise<void>;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Watching from above notices a folder that is deleted and made again. */
function existingParent(path: string): string {
  const parent = dirname(path);
  return existsSync(parent) ? parent : existingParent(parent);
}

/** A file's metadata and media lie beside it, so its folder is followed. */
function folderOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
}

/** Follows inputs on disk, but nothing in the `ignored` folders. */
export async function watchFiles(
  inputs: string[],
  ignored: string[],
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<FileWatcher> {
  const folders = inputs.map((input) => folderOf(resolve(input)));
  const files = new Set(inputs.map((input) => resolve(input)));
  const inFolder = (path: string): boolean => folders.some((folder) => isWithin(folder, path));
  const parents = new Set<string>();

  const isFollowed = (path: string, isFile = false): boolean => {
    if (files.has(path) || parents.has(path)) return true;
    if (folders.some((folder) => isWithin(path, folder))) return true;
    if (!inFolder(path) || ignored.some((folder) => isWithin(resolve(folder), path))) return false;
    return !/^(\.|node_modules$)/.test(basename(path)) && (!isFile || INPUT_FILE.test(path));
  };
  const watcher = watch(folders.map(existingParent), {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (path, stats) => !isFollowed(resolve(path), stats?.isFile()),
  });
  watcher.on("all", onChange).on("error", onError);
  await once(watcher, "ready");

  return {
    add(paths): void {
      for (const path of paths.filter((each) => !isFollowed(each, true))) {
        files.add(path);
        parents.add(dirname(path));
        watcher.add(dirname(path));
      }
    },
    close: () => watcher.close(),
  };
}
