import { BLOCK_FRAMES, blockBuffers, type Engine } from "../engine/index.ts";

function copy(
  from: Float32Array[],
  start: number,
  to: Float32Array[],
  offset: number,
  frames: number,
): void {
  for (let channel = 0; channel < to.length; channel++) {
    const source = from[channel];
    const target = to[channel];
    for (let frame = 0; frame < frames; frame++) target[offset + frame] = source[start + frame];
  }
}

/** Serves a context whose blocks are not the size of the engine's. */
class OddBlocks {
  readonly #engine: Engine;
  /** One of the engine's blocks of the input. */
  #input: Float32Array[] = [];
  /** Frames at the end of the engine's last block that have not been put out. */
  #spare = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Where the context's blocks do not hold a whole number of the engine's, input is a block late. */
  fill(input: Float32Array[], output: Float32Array[], contextFrame: number): void {
    const engine = this.#engine;
    const { length } = output[0];
    const aligned = length % BLOCK_FRAMES === 0;
    if (this.#input.length !== input.length) this.#input = blockBuffers(input.length);
    engine.input = this.#input;
    for (let done = 0; done < length;) {
      if (!this.#spare) {
        if (aligned) copy(input, done, this.#input, 0, BLOCK_FRAMES);
        engine.origin = contextFrame + done - engine.now;
        engine.render();
        this.#spare = BLOCK_FRAMES;
      }
      const from = BLOCK_FRAMES - this.#spare;
      const frames = Math.min(this.#spare, length - done);
      if (!aligned) copy(input, done, this.#input, from, frames);
      copy(engine.output.buffers, from, output, done, frames);
      this.#spare -= frames;
      done += frames;
    }
  }
}

const createOddBlocks = (engine: Engine): OddBlocks => new OddBlocks(engine);

export function oddBlocksOf(engine: Engine): OddBlocks {
  return engine.use(createOddBlocks);
}
