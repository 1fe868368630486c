import { posix } from "node:path";
import { bytesOf, partOf, type Content } from "../../cache/content.ts";
import { InputError, inputError, type Diagnostic } from "../../model/diagnostics.ts";

export interface InputFile {
  /** Relative, with forward slashes: the same wherever the input lives. */
  path: string;
  /** Where the user would find it, for errors. */
  shown: string;
  /** Its absolute path, if it is a file on disk. */
  disk?: string;
  /** Found beside a bank that was named, and used only as far as the named banks need it. */
  companion?: boolean;
  /** The language that a package files it under. */
  language?: string;
  read(): Uint8Array | Promise<Uint8Array>;
  /** For bytes that are wanted again later: where they can wait outside memory. */
  locate?(): Content;
}

const USED_EXTENSIONS = new Set(["bnk", "pck", "wem", "xml", "json", "txt", "h", "wwu", "wproj"]);
const IGNORED_FOLDERS = new Set(["__macosx", "node_modules", "originals"]);
const LFS_POINTER = "version https://git-lfs";

export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** "" for a file at the top. */
export function folderOf(path: string): string {
  return posix.parse(path).dir;
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

export function holdsBanks(path: string): boolean {
  return ["bnk", "pck"].includes(extensionOf(path));
}

/** Wwise names some files by ID. */
export function idInName(path: string): number | undefined {
  const stem = stemOf(path);
  return /^\d{1,10}$/.test(stem) && Number(stem) < 2 ** 32 ? Number(stem) : undefined;
}

/** Covers `._Main.bnk`, `.DS_Store` and Wwise's `.cache` and `.backup`. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith(".") || IGNORED_FOLDERS.has(name.toLowerCase());
}

export function isUsedPath(path: string): boolean {
  return USED_EXTENSIONS.has(extensionOf(path)) && !path.split("/").some(isIgnoredName);
}

/** A file that a project may play. These are read only when it does. */
export function isOriginal(path: string): boolean {
  return /\.(wav|amb|midi?)$/i.test(path) && !/(^|\/)(\.|__MACOSX\/)/.test(path);
}

/** Windows and macOS ignore case, and macOS how an accent is encoded. So do we, anywhere. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Code-unit order, which no locale changes. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}

export function byPath(left: InputFile, right: InputFile): number {
  return compareText(left.path, right.path) || compareText(left.shown, right.shown);
}

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function unreadable(shown: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return inputError("ERR_UNREADABLE_INPUT", shown, `cannot be read (${causeOf(error)})`);
}

/** All of some content, or a stretch of it. `shown` names it in errors. */
export function readPart(content: Content, shown: string, start = 0, end?: number): Uint8Array {
  try {
    return bytesOf(partOf(content, start, end));
  } catch (error) {
    throw unreadable(shown, error);
  }
}

function refuseLfsPointer(content: Content, shown: string): void {
  if (textOf(readPart(content, shown, 0, LFS_POINTER.length)) !== LFS_POINTER) return;
  throw inputError("ERR_LFS_POINTER", shown, "is a Git LFS pointer, not the file itself.");
}

export async function readBytes(file: InputFile): Promise<Uint8Array> {
  let bytes: Uint8Array;
  try {
    bytes = await file.read();
  } catch (error) {
    throw unreadable(file.shown, error);
  }
  refuseLfsPointer(bytes, file.shown);
  // A Buffer would compare unequal to the same bytes from a zip.
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** As `readBytes`, for a file that may be large: it is left on disk where it can be. */
export async function contentOf(file: InputFile): Promise<Content> {
  if (!file.locate) return readBytes(file);
  const content = file.locate();
  refuseLfsPointer(content, file.shown);
  return content;
}

/** Runs a reader that knows only the relative path, and makes its errors name the real place. */
export function withShownPath<Result>(file: InputFile, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.diagnostics.map((diagnostic) => ({
        ...diagnostic,
        file: file.shown,
        message: diagnostic.message.replace(file.path, () => file.shown),
      })),
    );
  }
}

/** Tries every file before failing, so that one run names all the bad ones. */
async function tryEach<Result>(
  files: InputFile[],
  read: (file: InputFile) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: Diagnostic[] = [];
  for (const file of files) {
    try {
      results.push(await read(file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(...error.diagnostics);
    }
  }
  if (errors.length > 0) throw new InputError(errors);
  return results;
}

export function readEach<Result>(
  files: InputFile[],
  read: (file: InputFile, bytes: Uint8Array) => Result,
): Promise<Result[]> {
  return tryEach(files, async (file) => read(file, await readBytes(file)));
}

export function locateEach<Result>(
  files: InputFile[],
  read: (file: InputFile, content: Content) => Result,
): Promise<Result[]> {
  return tryEach(files, async (file) => read(file, await contentOf(file)));
}
