import { inputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Title } from "../model/title.ts";

export type Input =
  | string
  | { path: string; bytes: Uint8Array }
  | { paths: string[]; read(path: string): Uint8Array | Promise<Uint8Array> };

export interface ReadOptions {
  platform?: string;
  languages?: string[];
  names?: string[];
  project?: string;
}

export interface ReadResult {
  title: Title;
  diagnostics: Diagnostic[];
  inputPaths: string[];
}

export async function readTitle(inputs: Input[], _options: ReadOptions = {}): Promise<ReadResult> {
  throw inputError("ERR_NO_BANKS", String(inputs[0]), "cannot be read yet");
}
