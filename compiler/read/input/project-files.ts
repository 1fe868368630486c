import { basename, dirname, join, resolve } from "node:path";
import { inputError } from "../../model/diagnostics.ts";
import { listFolder, namesNearby, statOf } from "./disk.ts";
import { byPath, extensionOf, folderOf, isInside, type InputFile } from "./file.ts";

export function isProjectFile({ path }: InputFile): boolean {
  return ["wproj", "wwu"].includes(extensionOf(path));
}

/** The outermost project's .wproj and work units, with paths relative to its folder. */
export function projectAmong(files: InputFile[]): InputFile[] {
  const depth = ({ path }: InputFile): number => path.split("/").length;
  const [project, ...others] = files
    .filter(({ path }) => extensionOf(path) === "wproj")
    .sort((left, right) => depth(left) - depth(right) || byPath(left, right));
  if (!project) return [];
  const root = folderOf(project.path);
  const nested = others.map(({ path }) => folderOf(path)).filter((folder) => folder !== root);
  const workUnits = files
    .filter(({ path }) => extensionOf(path) === "wwu" && isInside(path, root))
    .filter(({ path }) => !nested.some((folder) => isInside(path, folder)));
  const prefix = root === "" ? 0 : root.length + 1;
  return [project, ...workUnits.sort(byPath)].map((file) => ({
    ...file,
    path: file.path.slice(prefix),
  }));
}

/** `path` is a project's folder or its .wproj. */
export function namedProject(path: string): InputFile[] {
  const isFolder = statOf(path).isDirectory();
  const isProject = isFolder || extensionOf(path) === "wproj";
  const files = isProject ? projectAmong(listFolder(isFolder ? path : dirname(path))) : [];
  if (files.length > 0) return files;
  throw inputError(
    "ERR_NO_PROJECT",
    path,
    "is not a Wwise project: name a .wproj file or its folder",
  );
}

/** The project whose GeneratedSoundBanks folder is, or directly holds, this folder. */
export function projectAround(folder: string): InputFile[] {
  const generated = [folder, join(folder, "..")].find(
    (candidate) => basename(resolve(candidate)).toLowerCase() === "generatedsoundbanks",
  );
  if (generated === undefined) return [];
  const root = join(generated, "..");
  const found = namesNearby(root).some((name) => extensionOf(name) === "wproj");
  return found ? projectAmong(listFolder(root)) : [];
}
