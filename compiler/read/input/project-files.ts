import { basename, dirname, join, resolve } from "node:path";
import { inputError } from "../../model/diagnostics.ts";
import { listFolder, namesNearby, statOf } from "./disk.ts";
import { byPath, extensionOf, folderOf, isInside, type InputFile } from "./file.ts";
import { findAmong, findOnDisk, type FileFinder } from "./find.ts";

export interface ProjectFiles {
  /** The .wproj and then the work units, with paths relative to its folder. */
  files: InputFile[];
  /** Finds an original by its path from that folder. */
  find: FileFinder;
}

export function isProjectFile({ path }: InputFile): boolean {
  return ["wproj", "wwu"].includes(extensionOf(path));
}

/** The outermost project. */
export function projectAmong(files: InputFile[]): ProjectFiles | undefined {
  const depth = ({ path }: InputFile): number => path.split("/").length;
  const [project, ...others] = files
    .filter(({ path }) => extensionOf(path) === "wproj")
    .sort((left, right) => depth(left) - depth(right) || byPath(left, right));
  if (!project) return undefined;
  const root = folderOf(project.path);
  const nested = others.map(({ path }) => folderOf(path)).filter((folder) => folder !== root);
  const workUnits = files
    .filter(({ path }) => extensionOf(path) === "wwu" && isInside(path, root))
    .filter(({ path }) => !nested.some((folder) => isInside(path, folder)));
  const prefix = root === "" ? 0 : root.length + 1;
  return {
    files: [project, ...workUnits.sort(byPath)].map((file) => ({
      ...file,
      path: file.path.slice(prefix),
    })),
    find: project.disk ? findOnDisk(dirname(project.shown)) : findAmong(files, root),
  };
}

/** `path` is a project's folder or its .wproj. */
export function namedProject(path: string): ProjectFiles {
  const isFolder = statOf(path).isDirectory();
  const isOther = (file: InputFile): boolean =>
    !isFolder && /^[^/]*\.wproj$/i.test(file.path) && file.disk !== resolve(path);
  const isProject = isFolder || extensionOf(path) === "wproj";
  const files = isProject ? listFolder(isFolder ? path : dirname(path)) : [];
  const project = projectAmong(files.filter((file) => !isOther(file)));
  if (project) return project;
  throw inputError(
    "ERR_NO_PROJECT",
    path,
    "is not a Wwise project: name a .wproj file or its folder",
  );
}

/** The project whose GeneratedSoundBanks folder is, or directly holds, this folder. */
export function projectAround(folder: string): ProjectFiles | undefined {
  const generated = [folder, join(folder, "..")].find(
    (candidate) => basename(resolve(candidate)).toLowerCase() === "generatedsoundbanks",
  );
  if (generated === undefined) return undefined;
  const root = join(generated, "..");
  const found = namesNearby(root).some((name) => extensionOf(name) === "wproj");
  return found ? projectAmong(listFolder(root)) : undefined;
}
