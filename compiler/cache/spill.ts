import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Content, Extent, TemporaryFile } from "./content.ts";

const MEMORY_BYTES = 32e6;

const closer = new FinalizationRegistry<number>(closeSync);

function createTemporaryFile(): TemporaryFile {
  const path = join(tmpdir(), `bankroll-${randomUUID()}`);
  const file = { descriptor: openSync(path, "ax+", 0o600) };
  closer.register(file, file.descriptor);
  // With no name, it goes when it is closed, even by a kill.
  unlinkSync(path);
  return file;
}

/** Holds a compile's media: the first part in memory, and the rest in a temporary file. */
export class Spill {
  #room: number;
  #file?: TemporaryFile;
  #fileBytes = 0;

  constructor(memoryBytes: number = MEMORY_BYTES) {
    this.#room = memoryBytes;
  }

  keep(bytes: Uint8Array): Content {
    this.#room -= bytes.length;
    if (this.#room < 0) {
      try {
        return this.#append(bytes);
      } catch {
        // With no disk to spare, all that is left stays in memory.
        this.#room = Infinity;
      }
    }
    return bytes;
  }

  #append(bytes: Uint8Array): Extent {
    const file = (this.#file ??= createTemporaryFile());
    writeFileSync(file.descriptor, bytes);
    const offset = this.#fileBytes;
    this.#fileBytes += bytes.length;
    return { file, offset, length: bytes.length };
  }
}
