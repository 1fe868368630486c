import { BLOCK_FRAMES, createInbox, Engine, fromRest } from "../engine/index.ts";
import type { Notify, Registry } from "../engine/index.ts";
import type { EngineOptions, Notification } from "../link/protocol.ts";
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
  /** What the engine has said since the last message. A message for each would take far longer. */
  readonly #notifications: Notification[] = [];
  readonly #transfers: ArrayBuffer[] = [];

  constructor({ processorOptions, outputChannelCount }: NodeOptions) {
    super();
    const notify: Notify = (notification, transfer = []) => {
      this.#notifications.push(notification);
      this.#transfers.push(...transfer);
    };
    const engine = new Engine(sampleRate, processorOptions, notify, outputChannelCount[0]);
    const receive = createInbox(engine, registry);
    engine.origin = Number(currentFrame);
    this.#engine = engine;
    this.port.onmessage = ({ data }): void => {
      // An empty message means that the game has disposed of it.
      if (data) receive(data);
      else this.#engine = undefined;
      this.#answer();
    };
  }

  process([input]: Float32Array[][], [output]: Float32Array[][]): boolean {
    const engine = this.#engine;
    if (!engine) return false;
    // A throw would end the processor for good.
    try {
      fill(engine, input, output);
      this.#answer();
    } catch (error) {
      engine.fault(error);
      this.#answer();
    }
    return true;
  }

  #answer(): void {
    if (!this.#notifications.length) return;
    this.port.postMessage(this.#notifications.splice(0), this.#transfers.splice(0));
  }
}

registerProcessor(registryName, Processor);
