import { inputError } from "../../model/diagnostics.ts";
import { NEWEST_VERSION, OLDEST_VERSION } from "./limits.ts";

const SUPPORTED = `Bankroll reads little-endian banks of versions ${OLDEST_VERSION} to ${NEWEST_VERSION} (Wwise 2017.1 to 2025.1)`;
const LFS_POINTER = "version https://git-lfs";
const VERSION_OFFSET = 8;
/** Wwise's versions are small numbers, so anything larger is not a version as written. */
const LARGEST_PLAUSIBLE_VERSION = 0xffff;
/** Some studios that change the format set the version's top bit. */
const CUSTOM_VERSION_MARK = 0x8000;

/** Checks that the file is a bank that can be read. */
export function checkHeader(bytes: Uint8Array, file: string): void {
  if (bytes.length === 0) {
    throw inputError("ERR_EMPTY_FILE", file, "the file is empty.");
  }
  const start = String.fromCharCode(...bytes.subarray(0, LFS_POINTER.length));
  if (start === LFS_POINTER) {
    const cause = "this is a Git LFS pointer, not the bank itself.";
    throw inputError("ERR_LFS_POINTER", file, cause);
  }
  if (!"BKHD".startsWith(start.slice(0, 4))) {
    const cause = "this is not a Wwise SoundBank: it does not start with a BKHD header.";
    throw inputError("ERR_NOT_A_BANK", file, cause);
  }
  if (bytes.length < VERSION_OFFSET + 4) {
    const cause = "the bank is truncated inside its header.";
    throw inputError("ERR_BANK_TRUNCATED", file, cause);
  }

  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(VERSION_OFFSET, true);
  if (version >= OLDEST_VERSION && version <= NEWEST_VERSION) return;

  const unsupported = describeVersion(version, view.getUint32(VERSION_OFFSET, false));
  if (unsupported) throw inputError("ERR_BANK_VERSION", file, `${unsupported}. ${SUPPORTED}.`);
  const cause =
    "the bank's header is scrambled (encrypted or damaged), so its version cannot be read.";
  throw inputError("ERR_BANK_SCRAMBLED", file, cause);
}

function describeVersion(version: number, bigEndianVersion: number): string | undefined {
  if (version < OLDEST_VERSION) return `bank version ${version} is too old`;
  if (version <= LARGEST_PLAUSIBLE_VERSION) return `bank version ${version} is too new`;
  if (bigEndianVersion <= LARGEST_PLAUSIBLE_VERSION) {
    return `this is a big-endian bank of version ${bigEndianVersion}`;
  }
  if (version >>> 16 === CUSTOM_VERSION_MARK) {
    return `this is a studio's own variant of bank version ${version & 0xffff}`;
  }
  return undefined;
}
