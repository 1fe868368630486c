import { posix, resolve } from "node:path";
import { inputError, type Diagnostic } from "../../model/diagnostics.ts";
import { diskFile, listFolder, listNamedBanks, statOf } from "./disk.ts";
import {
  byPath,
  compareText,
  contentOf,
  extensionOf,
  holdsBanks,
  isOriginal,
  isUsedPath,
  locateEach,
  type InputFile,
} from "./file.ts";
import { LIMITS } from "./limits.ts";
import { listPackage } from "./package.ts";
import { choosePlatform } from "./platforms.ts";
import {
  isProjectFile,
  namedProject,
  projectAmong,
  projectAround,
  type ProjectFiles,
} from "./project-files.ts";

/** A path on disk; one file's bytes; or a list of files that are read when needed. */
export type Input =
  | string
  | { path: string; bytes: Uint8Array }
  | { paths: string[]; read(path: string): Uint8Array | Promise<Uint8Array> };

export interface Gathered {
  /** Banks, media and possible metadata of one platform, out of their zips and packages. */
  files: InputFile[];
  project?: ProjectFiles;
  /** The project itself is the input: there are no banks. */
  isProject: boolean;
  /** What the banks' platform is called, the likeliest first. */
  platforms: string[];
  /** The folders and files that were named, absolute. */
  named: string[];
}

/** Files that share a top folder. Each tree is searched for platforms on its own. */
interface Tree {
  shown: string;
  files: InputFile[];
}

export function shownName(inputs: Input[]): string {
  const names = inputs.flatMap((input) =>
    typeof input === "string" ? [input] : "path" in input ? [input.path] : input.paths,
  );
  return `${names[0] ?? "The input"}${names.length > 1 ? ` (and ${names.length - 1} more)` : ""}`;
}

/** Callers may give absolute paths; the folders that all of them share say nothing of the title. */
export function memoryFiles(inputs: Exclude<Input, string>[]): InputFile[] {
  const files = inputs.flatMap((input) =>
    "path" in input
      ? [{ shown: input.path, read: (): Uint8Array => input.bytes }]
      : input.paths.map((shown) => ({ shown, read: () => input.read(shown) })),
  );
  const paths = files.map(({ shown }) => posix.normalize(shown.replaceAll("\\", "/")).split("/"));
  let shared = 0;
  const isShared = (path: string[]): boolean =>
    shared < path.length - 1 && path[shared] === paths[0][shared];
  while (paths.length > 0 && paths.every(isShared)) shared++;
  return files.map((file, index) => ({
    ...file,
    path: paths[index]
      .slice(shared)
      .filter((name) => name !== "" && name !== "..")
      .join("/"),
  }));
}

/** A file that was named is never passed over: if nothing else, it is tried as a bank. */
function asBank(file: InputFile): InputFile {
  return { ...file, path: `${file.path}.bnk` };
}

async function listTrees(inputs: Input[]): Promise<Tree[]> {
  const trees: Tree[] = [];
  const zips: InputFile[] = [];
  const banks: string[] = [];
  const single: InputFile[] = [];
  const paths = inputs.filter((input) => typeof input === "string");
  for (const path of [...new Set(paths)].sort(compareText)) {
    const file = diskFile(path);
    const extension = extensionOf(file.path);
    if (statOf(path).isDirectory()) trees.push({ shown: path, files: listFolder(path) });
    else if (extension === "wproj") continue;
    else if (extension === "zip") zips.push(file);
    // A shell's `*.bnk` leaves out `._Main.bnk`, but a script's listing may not.
    else if (file.path.startsWith(".")) continue;
    else if (holdsBanks(file.path)) banks.push(path);
    else single.push(isUsedPath(file.path) ? file : asBank(file));
  }
  const nearby = listNamedBanks(banks);
  const nearbyByPlace = new Map(nearby.map((file) => [file.disk, file]));
  for (const file of single) {
    nearbyByPlace.set(file.disk, { ...(nearbyByPlace.get(file.disk) ?? file), companion: false });
  }
  trees.push({ shown: banks[0] ?? "", files: [...nearbyByPlace.values()] });

  const inMemory = inputs.filter((input) => typeof input !== "string");
  const given = memoryFiles(inMemory);
  trees.push({
    shown: shownName(inMemory),
    files: given.filter(({ path }) => isUsedPath(path) || isOriginal(path)),
  });
  zips.push(...given.filter(({ path }) => /(^|\/)[^./][^/]*\.zip$/i.test(path)));
  for (const zip of zips.sort(byPath)) {
    const { listZip } = await import("./zip.ts");
    trees.push({ shown: zip.shown, files: listZip(zip, await contentOf(zip)) });
  }
  return trees;
}

export async function gatherFiles(
  inputs: Input[],
  options: { platform?: string; project?: string },
  notes: Diagnostic[],
): Promise<Gathered> {
  let files: InputFile[] = [];
  const platforms: string[] = [];
  const paths = inputs.filter((input) => typeof input === "string").sort(compareText);
  const named = paths.map((path) => resolve(path));
  const projectPath = options.project ?? paths.find((path) => extensionOf(path) === "wproj");
  let project = projectPath === undefined ? undefined : namedProject(projectPath);
  let isInput = projectPath !== undefined && named.includes(resolve(projectPath));
  for (const tree of await listTrees(inputs)) {
    if (tree.files.some(({ path }) => path.split("/").length - 1 > LIMITS.folderDepth)) {
      const cause = `exceeds the limit of ${LIMITS.folderDepth} nested folders`;
      throw inputError("ERR_INPUT_LIMIT", tree.shown, cause);
    }
    const held = projectAmong(tree.files);
    isInput ||= held !== undefined;
    project ??= held;
    const generated = tree.files.filter((file) => !isProjectFile(file) && !isOriginal(file.path));
    const chosen = await choosePlatform(generated, tree.shown, options.platform, notes);
    files = files.concat(chosen.files);
    platforms.push(...chosen.names);
  }
  const namesMedia = paths.some((path) => extensionOf(path) === "wem");
  if (!namesMedia && !files.some(({ path }) => holdsBanks(path))) {
    if (isInput) return { files: [], project, isProject: true, platforms, named };
    throw inputError("ERR_NO_BANKS", shownName(inputs), "holds no .bnk or .pck file.");
  }
  for (const path of paths) project ??= projectAround(path);

  const packages = files.filter(({ path }) => extensionOf(path) === "pck").sort(byPath);
  const packed = await locateEach(packages, (file, content) => listPackage(file, content, notes));
  return {
    files: files.concat(packed.flat()).sort(byPath),
    project,
    isProject: false,
    platforms,
    named,
  };
}
