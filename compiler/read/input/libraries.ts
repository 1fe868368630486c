import { isUtf8 } from "node:buffer";
import { basename, dirname, posix } from "node:path";
import { gunzipSync } from "node:zlib";
import { inputError } from "../../model/diagnostics.ts";
import { diskFile, statOf } from "./disk.ts";
import { causeOf, isIgnoredName, readBytes, textOf, type InputFile } from "./file.ts";
import { findAmong, findOnDisk, type FileFinder } from "./find.ts";
import { memoryFiles, type Input } from "./gather.ts";
import { LIMITS, mebibytes } from "./limits.ts";

export interface LibraryFile {
  name: string;
  shown: string;
  disk?: string;
  text: string;
  /** Finds a file by its path from the library. */
  beside: FileFinder;
}

const JSON_NAME = /\.json(\.gz)?$/i;
const BANK_INPUT = /\.(bnk|pck|zip)$/i;
/** Each JSON file that Wwise writes opens with one of these keys. */
const WWISE_METADATA = /^\s*\{\s*"(SoundBanks|Platform|Plugin|Project)Info"/;
const LIBRARY_KEY = /"(sfx|nodes|music|media|eventMedia)"\s*:/;

function unpacked(bytes: Uint8Array, shown: string): Uint8Array {
  const tooLarge = (): Error =>
    inputError(
      "ERR_INPUT_LIMIT",
      shown,
      `is larger than the limit of ${mebibytes(LIMITS.metadataBytes)} for one library`,
    );
  if (bytes.length > LIMITS.metadataBytes) throw tooLarge();
  // A browser may have unpacked a download and kept its name, so the name is not trusted.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.metadataBytes });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    throw inputError("ERR_UNREADABLE_INPUT", shown, `is a damaged gzip file (${causeOf(error)})`);
  }
}

/** Undefined for a file that is not a library. One that was not named must look like one. */
async function libraryText(file: InputFile, wasNamed: boolean): Promise<string | undefined> {
  if (/^soundbanksinfo\.json$/i.test(posix.basename(file.path))) return undefined;
  const bytes = unpacked(await readBytes(file), file.shown);
  const text = textOf(bytes);
  if (WWISE_METADATA.test(text) || !(wasNamed || LIBRARY_KEY.test(text))) return undefined;
  if (isUtf8(bytes) && !bytes.includes(0)) return text;
  throw inputError("ERR_JSON_SYNTAX", file.shown, "is not text in UTF-8.", "Save it as UTF-8.");
}

/** Takes the JSON libraries out of the inputs, in order. What is left is Wwise's. */
export async function splitLibraries(
  inputs: Input[],
): Promise<{ libraries: LibraryFile[]; rest: Input[] }> {
  const libraries: LibraryFile[] = [];
  const rest: Input[] = [];
  for (const path of new Set(inputs.filter((input) => typeof input === "string"))) {
    const file = diskFile(path);
    const text =
      JSON_NAME.test(path) && statOf(path).isFile() ? await libraryText(file, true) : undefined;
    if (text === undefined) rest.push(path);
    else
      libraries.push({
        name: basename(path),
        shown: path,
        disk: file.disk,
        text,
        beside: findOnDisk(dirname(path)),
      });
  }

  const inMemory = inputs.filter((input) => typeof input !== "string");
  const files = memoryFiles(inMemory);
  const hasBanks = files.some(({ path }) => BANK_INPUT.test(path));
  const count = libraries.length;
  for (const file of files.filter(
    ({ path }) => JSON_NAME.test(path) && !path.split("/").some(isIgnoredName),
  )) {
    const text = await libraryText(file, files.length === 1);
    if (text === undefined) continue;
    const beside = findAmong(files, posix.dirname(file.path));
    libraries.push({ name: posix.basename(file.path), shown: file.shown, text, beside });
  }
  return {
    libraries,
    rest: hasBanks || libraries.length === count ? [...rest, ...inMemory] : rest,
  };
}
