import { BLOCK_FRAMES, createInbox, Engine, fromRest } from "../engine/index.ts";
import type { Registry } from "../engine/index.ts";
import type { EngineOptions } from "../link/protocol.ts";
import { oddBlocksOf } from "./odd-blocks.ts";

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

// `createAudio` waits for the rest if its context needs this.
const late = fromRest({ oddBlocksOf });

function fill(engine: Engine, input: Float32Array[], output: Float32Array[]): void {
  const frame = Number(currentFrame);
  if (output[0].length !== BLOCK_FRAMES)
    return late.oddBlocksOf!(engine).fill(input, output, frame);
  engine.input = input;
  engine.origin = frame - engine.now;
  engine.render();
  for (let channel = 0; channel < output.length; channel++) {
    output[channel].set(engine.output.buffers[channel]);
  }
}

/** Runs the engine in an AudioWorklet. This is the only unit that touches a Web API. */
export class Processor extends AudioWorkletProcessor {
  #engine?: Engine;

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
      fill(engine, input, output);
    } catch (error) {
      engine.fault(error);
    }
    return true;
  }
}

registerProcessor(registryName, Processor);
