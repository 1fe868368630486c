import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY_BYTES = 32e6;

const closer = new FinalizationRegistry<number>(closeSync);

/** Holds a compile's media: the first part in memory, and the rest in a temporary file. */
export class Spill {
  #room: number;
  #file?: number;
  #fileBytes = 0;

  constructor(memoryBytes: number = MEMORY_BYTES) {
    this.#room = memoryBytes;
  }

  /** Returns a way to have the bytes back. */
  keep(bytes: Uint8Array): () => Uint8Array {
    this.#room -= bytes.length;
    if (this.#room < 0) {
      try {
        return this.#reader(this.#append(bytes), bytes.length);
      } catch {
        // With no disk to spare, all that is left stays in memory.
        this.#room = Infinity;
      }
    }
    return () => bytes;
  }

  #append(bytes: Uint8Array): number {
    if (this.#file === undefined) {
      const path = join(tmpdir(), `bankroll-${randomUUID()}`);
      this.#file = openSync(path, "ax+", 0o600);
      closer.register(this, this.#file);
      // With no name, it goes when it is closed, even by a kill.
      unlinkSync(path);
    }
    writeFileSync(this.#file, bytes);
    this.#fileBytes += bytes.length;
    return this.#fileBytes - bytes.length;
  }

  /** Apart from `keep`, whose closures would hold on to the bytes. */
  #reader(position: number, length: number): () => Uint8Array {
    return () => {
      const bytes = new Uint8Array(length);
      for (let at = 0; at < length;)
        at += readSync(this.#file!, bytes, at, length - at, position + at);
      return bytes;
    };
  }
}
