import { createInbox, Engine, type Registry } from "../engine/index.ts";
import type { EngineOptions } from "../link/protocol.ts";

declare const sampleRate: number;
declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;
/** The build's wrapper gives every unit these two. */
declare const registry: Registry;
declare const registryName: string;

/** Runs the engine in an AudioWorklet. This is the only unit that touches a Web API. */
class Processor extends AudioWorkletProcessor {
  #engine?: Engine;

  constructor({ processorOptions }: { processorOptions: EngineOptions }) {
    super();
    const { port } = this;
    const engine = new Engine(sampleRate, processorOptions, (notification, transfer = []) =>
      port.postMessage(notification, transfer),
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
    engine.origin = Number(currentFrame) - engine.now;
    engine.input = input;
    engine.render();
    output[0].set(engine.output.buffers[0]);
    output[1].set(engine.output.buffers[1]);
    return true;
  }
}

registerProcessor(registryName, Processor);
