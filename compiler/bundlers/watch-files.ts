import { once } from "node:events";
import { statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, resolve, sep } from "node:path";
import { watch, type FSWatcher } from "chokidar";

/** What could join a title by appearing in a watched folder. */
const INPUT_FILE = /\.(bnk|pck|zip|wem|xml|json|gz|txt|h|wwu|wproj|wav|ogg|opus|flac|mp3)$/i;
const POLL_MILLISECONDS = 500;

export interface FileWatcher {
  /** Also follows these files, wherever they are. */
  add(files: string[]): void;
  /** Resolves once the folders that are there now are the ones being followed. */
  refresh(): Promise<void>;
  close(): Promise<void>;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A file's metadata and media lie beside it, so its folder is followed. */
function folderOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
}

/** Differs once a folder has been made again, even with the same inode. Empty if it is gone. */
async function identityOf(path: string): Promise<string> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats ? `${stats.dev} ${stats.ino} ${stats.birthtimeNs}` : "";
}

/**
 * Follows inputs on disk, but nothing in the `ignored` folders. The system's watch on a folder ends
 * with that folder, and misses a move of one above it, so the folders themselves are polled.
 */
export async function watchFiles(
  inputs: string[],
  ignored: string[],
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<FileWatcher> {
  const named = inputs.map((input) => resolve(input));
  const files = new Set(named);
  const parents = new Set<string>();
  const identities = new Map<string, string>();
  let folders: string[] = [];
  let watcher: FSWatcher | undefined;
  let closed = false;

  const isFollowed = (path: string, isFile = false): boolean => {
    if (files.has(path) || parents.has(path) || folders.includes(path)) return true;
    if (!folders.some((folder) => isWithin(folder, path))) return false;
    if (ignored.some((folder) => isWithin(resolve(folder), path))) return false;
    return !/^(\.|node_modules$)/.test(basename(path)) && (!isFile || INPUT_FILE.test(path));
  };

  async function start(): Promise<void> {
    await watcher?.close();
    folders = named.map(folderOf);
    const roots = [...new Set([...folders, ...parents])];
    identities.clear();
    for (const root of roots) identities.set(root, await identityOf(root));
    const present = roots.filter((root) => identities.get(root));
    watcher = watch(present, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      // Persistent watchers share their handles, dead ones too. The timer keeps the process alive.
      persistent: false,
      ignored: (path, stats) => !isFollowed(resolve(path), stats?.isFile()),
    });
    watcher.on("all", onChange).on("error", onError);
    if (present.length) await once(watcher, "ready");
    await hasReplacedFolder();
  }

  async function hasReplacedFolder(): Promise<boolean> {
    const watched = Object.keys(watcher!.getWatched()).filter((path) => isFollowed(path));
    const paths = [...new Set([...identities.keys(), ...watched])];
    const found = await Promise.all(paths.map(identityOf));
    for (const [index, path] of paths.entries())
      if (!identities.has(path)) identities.set(path, found[index]);
    return paths.some((path, index) => identities.get(path) !== found[index]);
  }

  let checking = start();
  const check = (onReplaced?: () => void): Promise<void> =>
    (checking = checking
      .then(async () => {
        if (closed || !(await hasReplacedFolder())) return;
        await start();
        onReplaced?.();
      })
      .catch(onError));
  await checking;
  const timer = setTimeout(async () => {
    await check(onChange);
    if (!closed) timer.refresh();
  }, POLL_MILLISECONDS);

  return {
    add(paths): void {
      for (const path of paths.filter((each) => !isFollowed(each, true))) {
        files.add(path);
        parents.add(dirname(path));
        watcher!.add(dirname(path));
      }
    },
    refresh: () => check(),
    async close(): Promise<void> {
      closed = true;
      clearTimeout(timer);
      await checking;
      await watcher!.close();
    },
  };
}
