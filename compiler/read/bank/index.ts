import { inputError } from "../../model/diagnostics.ts";
import type { BankContents } from "./contents.ts";

export type { BankContents, MediaUse } from "./contents.ts";

/** Reads one SoundBank. Throws `InputError` where the file as a whole cannot be used. */
export function readBank(bytes: Uint8Array, file: string, bankName: string): BankContents {
  throw inputError("ERR_NOT_A_BANK", file, `${bankName} (${bytes.length} bytes) cannot be read yet`);
}
