import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import type { Content } from "../../cache/content.ts";
import { readPart } from "./file.ts";

const WINDOW_BYTES = 4096;

/** Reads an archive's tables through a small window, so that its files stay where they are. */
export class Fields {
  readonly #content: Content;
  readonly #shown: string;
  #from = 0;
  #window: Uint8Array = new Uint8Array();

  constructor(content: Content, shown: string) {
    this.#content = content;
    this.#shown = shown;
  }

  /** Fewer than `length` where the content ends first. */
  bytes(at: number, length: number): Uint8Array {
    if (at < this.#from || at + length > this.#from + this.#window.length) {
      this.#window = readPart(this.#content, this.#shown, at, at + Math.max(length, WINDOW_BYTES));
      this.#from = at;
    }
    return this.#window.subarray(at - this.#from, at - this.#from + length);
  }

  u16(at: number): number {
    return viewOf(this.bytes(at, 2)).getUint16(0, true);
  }

  u32(at: number): number {
    return viewOf(this.bytes(at, 4)).getUint32(0, true);
  }
}
