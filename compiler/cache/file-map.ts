import { bytesOf, type Content } from "./content.ts";
import { Spill } from "./spill.ts";

/** Apart from `set`, whose closures would hold on to the bytes. */
function readerOf(content: Content): () => Uint8Array {
  return () => bytesOf(content);
}

/** Files by name. Past a point their bytes wait on disk, so a title's media is never all in memory. */
export class FileMap<Value extends string | Uint8Array> extends Map<string, Value> {
  readonly #readers = new Map<string, () => Value>();
  readonly #spill: Spill;

  constructor(memoryBytes?: number) {
    super();
    this.#spill = new Spill(memoryBytes);
  }

  /** `read` is called whenever the content is wanted. */
  link(key: string, read: () => Value): this {
    this.#readers.set(key, read);
    return super.set(key, undefined as never);
  }

  override set(key: string, value: Value): this {
    if (typeof value !== "string")
      return this.link(key, readerOf(this.#spill.keep(value)) as () => Value);
    return super.set(key, value);
  }

  override get(key: string): Value | undefined {
    return this.has(key) ? (super.get(key) ?? this.#readers.get(key)!()) : undefined;
  }

  override *entries(): MapIterator<[string, Value]> {
    for (const key of this.keys()) yield [key, this.get(key)!];
  }

  override *values(): MapIterator<Value> {
    for (const key of this.keys()) yield this.get(key)!;
  }

  override [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }

  override forEach(visit: (value: Value, key: string, map: Map<string, Value>) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }
}
