import { randomUUID } from "node:crypto";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { sha256 } from "./digest.ts";

const MAX_BYTES = 1e9;
/** The folder is measured whenever this share of the bound has been written, and cut to leave two. */
const STEP = 1 / 8;
/** What the smallest file takes on a disk. */
const BLOCK_BYTES = 4096;
/** An entry, or the part of one that a killed process left. */
const OUR_FILE = /^[\da-f]{64}(\.[\da-f-]{36})?$/;

/** No fault of the cache's disk may stop a compile. */
function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function diskBytes(length: number): number {
  return Math.ceil((length + 1) / BLOCK_BYTES) * BLOCK_BYTES;
}

/**
 * A bounded folder of results, which processes share with no lock. A file appears whole, by a
 * rename, and is checked when it is read, so whatever else befalls it is only a miss.
 */
export class Store {
  readonly #folder: string;
  readonly #tools: string;
  readonly #maxBytes: number;
  #writtenSinceTrim = Infinity;

  /** `tools` is part of every key. */
  constructor(folder: string, tools: string, maxBytes: number = MAX_BYTES) {
    this.#folder = folder;
    this.#tools = tools;
    this.#maxBytes = maxBytes;
  }

  get<Value>(key: string): Value | undefined {
    const name = sha256(this.#tools + key);
    const bytes = this.#read(name);
    const body = bytes?.subarray(name.length);
    const isWhole =
      body && bytes!.toString("latin1", 0, name.length) === sha256(name + sha256(body));
    return isWhole ? deserialize(body) : undefined;
  }

  set(key: string, value: unknown): void {
    const name = sha256(this.#tools + key);
    const body = serialize(value);
    this.#write(name, Buffer.concat([Buffer.from(sha256(name + sha256(body))), body]));
  }

  /** Keeps bytes once, however many values name them, and returns their hash. */
  keep(bytes: Uint8Array): string {
    const hash = sha256(bytes);
    if (!this.#read(hash)?.equals(bytes)) this.#write(hash, bytes);
    return hash;
  }

  kept(hash: string): Uint8Array | undefined {
    const bytes = this.#read(hash);
    if (!bytes || sha256(bytes) !== hash) return undefined;
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** A file's time of change is that of its last use. */
  #read(name: string): Buffer | undefined {
    const path = join(this.#folder, name);
    return attempt(() => {
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
      attempt(() => utimesSync(path, new Date(), new Date()));
      return readFileSync(path);
    });
  }

  #write(name: string, bytes: Uint8Array): void {
    const [size, step] = [diskBytes(bytes.length), this.#maxBytes * STEP];
    if (size > step) return;
    if (this.#writtenSinceTrim + size > step) attempt(() => this.#trim());
    this.#writtenSinceTrim += size;
    const partial = join(this.#folder, `${name}.${randomUUID()}`);
    try {
      writeFileSync(partial, bytes, { flag: "wx" });
      renameSync(partial, join(this.#folder, name));
    } catch {
      attempt(() => rmSync(partial, { force: true }));
      // It may have been cleared under a watcher.
      attempt(() => mkdirSync(this.#folder));
    }
  }

  /** Drops what was used longest ago. */
  #trim(): void {
    this.#writtenSinceTrim = 0;
    const files = readdirSync(this.#folder).flatMap((name) => {
      const path = join(this.#folder, name);
      const stats = OUR_FILE.test(name) && statSync(path, { throwIfNoEntry: false });
      return stats ? { path, size: diskBytes(stats.size), used: stats.mtimeMs } : [];
    });
    let room = this.#maxBytes * (1 - 2 * STEP);
    for (const { path, size } of files.sort((left, right) => right.used - left.used)) {
      room -= size;
      if (room < 0) attempt(() => rmSync(path));
    }
  }
}
