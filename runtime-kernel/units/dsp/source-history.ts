import type { Source } from "../../engine/plugin.ts";
import { BLOCK, createBlock } from "./mix.ts";

/** A source that can be read from any recent frame, and is silent before its start and after its end. */
export class SourceHistory {
  readonly channels: number;
  /** The source's length in frames, once it has ended. */
  end = Infinity;
  readonly #source: Source;
  readonly #block: Float32Array[];
  readonly #past: Float32Array[];
  #taken = 0;

  /** It remembers at least `frames`. */
  constructor(source: Source, frames: number) {
    this.channels = source.channels;
    this.#source = source;
    this.#block = createBlock(source.channels);
    this.#past = this.#block.map(() => new Float32Array(2 ** Math.ceil(Math.log2(frames))));
  }

  /** Fills each of `buffers`, from frame `start` of the source. */
  read(start: number, buffers: Float32Array[], speed: number): void {
    const stop = start + buffers[0].length;
    const mask = this.#past[0].length - 1;
    while (this.#taken < Math.min(stop, this.end)) {
      const wanted = Math.min(BLOCK, stop - this.#taken);
      const got = this.#source.read(this.#block, wanted, speed);
      for (let channel = 0; channel < this.channels; channel++) {
        const past = this.#past[channel];
        const block = this.#block[channel];
        for (let frame = 0; frame < got; frame++) past[(this.#taken + frame) & mask] = block[frame];
      }
      this.#taken += got;
      if (got < wanted) this.end = this.#taken;
    }
    const last = Math.min(stop, this.#taken);
    for (let channel = 0; channel < this.channels; channel++) {
      const past = this.#past[channel];
      const buffer = buffers[channel].fill(0);
      for (let at = Math.max(0, start); at < last; at++) buffer[at - start] = past[at & mask];
    }
  }
}
