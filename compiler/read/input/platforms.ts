import { posix } from "node:path";
import { diagnostic, inputError, type Diagnostic } from "../../model/diagnostics.ts";
import {
  byPath,
  compareText,
  folderOf,
  holdsBanks,
  readBytes,
  textOf,
  type InputFile,
} from "./file.ts";

interface Platform {
  folder: string;
  files: InputFile[];
  /** What its folder and metadata call it. */
  names: string[];
  /** The built-in platform that it derives from. */
  base?: string;
}

const BUILT_IN =
  /^(web|windows|mac|linux|android|ios|tvos|visionos|openharmony|switch2?|ps[45]|xbox\w*)$/i;
const INFO_FILE = /(^|\/)(soundbanksinfo|platforminfo)\.(xml|json)$/i;
const INIT_BANK = /(^|\/)init\.bnk$/i;
const INFO_HEAD_BYTES = 1024;

/** A path's folders, from its own up to the top. */
function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder)];
}

function platformFolders(files: InputFile[]): Set<string> {
  const folders = new Set<string>();
  for (const { path } of files) {
    if (INFO_FILE.test(path)) folders.add(folderOf(path));
    if (!holdsBanks(path)) continue;
    const named = foldersAbove(path).find((folder) => BUILT_IN.test(posix.basename(folder)));
    if (named !== undefined) folders.add(named);
  }
  // Some games move Init.bnk into a subfolder, so it marks a platform only where nothing else does.
  const unclaimed = files.filter(
    ({ path }) => INIT_BANK.test(path) && !foldersAbove(path).some((above) => folders.has(above)),
  );
  for (const { path } of unclaimed) folders.add(folderOf(path));
  return folders;
}

async function describePlatform(folder: string, files: InputFile[]): Promise<Platform> {
  const info = files.toSorted(byPath).find(({ path }) => INFO_FILE.test(path));
  const head = info ? textOf((await readBytes(info)).subarray(0, INFO_HEAD_BYTES)) : "";
  const declared = /\b(?:Platform|Name)"?\s*[=:]\s*"([^"]+)"/.exec(head)?.[1];
  const base = /\bBasePlatform"?\s*[=:]\s*"([^"]+)"/.exec(head)?.[1];
  const names = [declared ?? "", posix.basename(folder), folder].filter((name) => name !== "");
  return { folder, files, names, base };
}

function matching(platforms: Platform[], wanted: string): Platform[] {
  const same = (name?: string): boolean => name?.toLowerCase() === wanted.toLowerCase();
  const tests: ((platform: Platform) => boolean)[] = [
    ({ folder }) => (folder || ".") === posix.normalize(wanted).replace(/\/$/, ""),
    ({ folder }) => same(folder),
    ({ names }) => names.some(same),
    ({ base }) => same(base),
  ];
  return tests.map((test) => platforms.filter(test)).find((found) => found.length > 0) ?? [];
}

/** For each, the first name that chooses it and no other. The top folder, "./", comes last. */
function listed(platforms: Platform[]): string {
  const chooses = (name: string, platform: Platform): boolean => {
    const found = matching(platforms, name);
    return found.length === 1 && found[0] === platform;
  };
  const labels = platforms.map((each) => each.names.find((name) => chooses(name, each)));
  return labels
    .toSorted((a, b) => Number(!a) - Number(!b))
    .map((label) => label ?? "./")
    .join(", ");
}

/**
 * Keeps one platform's files, with paths made relative to its folder, and the files that belong to
 * no platform, such as Wwise_IDs.h. `names` are those that the platform may have in its project.
 */
export async function choosePlatform(
  files: InputFile[],
  shown: string,
  wanted: string | undefined,
  notes: Diagnostic[],
): Promise<{ files: InputFile[]; names: string[] }> {
  const filesByFolder = new Map<string, InputFile[]>();
  for (const folder of [...platformFolders(files)].sort(compareText)) filesByFolder.set(folder, []);
  for (const file of files) {
    const folder = foldersAbove(file.path).find((above) => filesByFolder.has(above));
    if (folder !== undefined) filesByFolder.get(folder)?.push(file);
  }
  const platforms: Platform[] = [];
  for (const [folder, own] of filesByFolder) {
    if (own.some(({ path }) => holdsBanks(path)))
      platforms.push(await describePlatform(folder, own));
  }
  if (platforms.length === 0) return { files, names: [] };

  const [first] = platforms;
  const isAnonymous = !first.base && !first.names.some((name) => BUILT_IN.test(name));
  const isOnlyChoice = platforms.length === 1 && (wanted === undefined || isAnonymous);
  const found = isOnlyChoice ? platforms : matching(platforms, wanted ?? "Web");
  if (found.length !== 1) {
    const problem =
      wanted && found.length === 0 ? `has no platform "${wanted}"` : "holds several platforms";
    throw inputError(
      "ERR_CHOOSE_PLATFORM",
      shown,
      `${problem}.`,
      `Pass --platform with one of: ${listed(platforms)}`,
    );
  }
  const [chosen] = found;
  if (platforms.length > 1 && wanted === undefined) {
    const message = `Using the Web platform, of: ${listed(platforms)}.`;
    notes.push(diagnostic("INFO_PLATFORM_CHOSEN", message));
  }
  // A top folder with no banks of its own is no platform, and what it holds is shared.
  const isTopShared = !platforms.some(({ folder }) => folder === "");
  if (isTopShared) filesByFolder.delete("");
  const claimed = new Set([...filesByFolder.values()].flat());
  const prefix = chosen.folder === "" ? 0 : chosen.folder.length + 1;
  const kept = [
    ...chosen.files.map((file) => ({ ...file, path: file.path.slice(prefix) })),
    ...files.filter((file) => !claimed.has(file)),
  ];
  return { files: kept, names: [...chosen.names, chosen.base ?? ""] };
}
