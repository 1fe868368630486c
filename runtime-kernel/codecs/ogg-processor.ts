// The entry of each of DECODER_FILES. The package's build leaves one codec in it.
import { decodeOgg } from "./ogg.ts";
import type { DecodeAnswer, DecodeRequest } from "./decoder-files.ts";

declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;
/** The build defines it. */
declare const DECODER_FILE: string;

/** It only answers messages, one at a time: its context never renders. */
class OggProcessor extends AudioWorkletProcessor {
  constructor() {
    super();
    let turn = Promise.resolve();
    this.port.onmessage = ({ data }): void => void (turn = turn.then(() => this.#answer(data)));
  }

  async #answer([id, bytes]: DecodeRequest): Promise<void> {
    try {
      const { channels } = await decodeOgg(new Uint8Array(bytes));
      const buffers = channels.map(({ buffer }) => buffer);
      this.port.postMessage([id, channels] satisfies DecodeAnswer, buffers);
    } catch (error) {
      this.port.postMessage([id, `${(error as Error).message ?? error}`] satisfies DecodeAnswer);
    }
  }

  process(): boolean {
    return true;
  }
}

registerProcessor(DECODER_FILE, OggProcessor);
