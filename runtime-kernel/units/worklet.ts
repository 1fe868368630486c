import { BLOCK_FRAMES, blockBuffers, createInbox, Engine } from "../engine/index.ts";
import type { Registry } from "../engine/index.ts";
import type { EngineOptions } from "../link/protocol.ts";

declare const sampleRate: number;
declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;
/** The build defines these two. */
declare const registry: Registry;
declare const registryName: string;

interface NodeOptions {
  readonly processorOptions: EngineOptions;
  readonly outputChannelCount: number[];
}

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

/** Runs the engine in an AudioWorklet. This is the only unit that touches a Web API. */
export class Processor extends AudioWorkletProcessor {
  #engine?: Engine;
  /** One block of the input, for a context whose blocks are of another size. */
  #input: Float32Array[] = [];
  /** Frames at the end of the engine's last block that have not been put out. */
  #spare = 0;

  constructor({ processorOptions, outputChannelCount }: NodeOptions) {
    super();
    const { port } = this;
    const engine = new Engine(
      sampleRate,
      processorOptions,
      (notification, transfer = []) => port.postMessage(notification, transfer),
      outputChannelCount[0],
    );
    const receive = createInbox(engine, registry);
    engine.origin = Number(currentFrame);
    this.#engine = engine;
    // An empty message means that the game has disposed of it.
    port.onmessage = ({ data }): void => (data ? receive(data) : (this.#engine = undefined));
  }

  process([input]: Float32Array[][], [output]: Float32Array[][]): boolean {
    const engine = this.#engine;
    if (!engine) return false;
    // A throw would end the processor for good.
    try {
      this.#fill(engine, input, output);
    } catch (error) {
      engine.fault(error);
    }
    return true;
  }

  /** Where the context's blocks do not hold a whole number of the engine's, input is a block late. */
  #fill(engine: Engine, input: Float32Array[], output: Float32Array[]): void {
    const { length } = output[0];
    const aligned = length % BLOCK_FRAMES === 0;
    if (this.#input.length !== input.length) this.#input = blockBuffers(input.length);
    engine.input = this.#input;
    for (let done = 0; done < length;) {
      if (!this.#spare) {
        if (aligned) copy(input, done, this.#input, 0, BLOCK_FRAMES);
        engine.origin = Number(currentFrame) + done - engine.now;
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

registerProcessor(registryName, Processor);
