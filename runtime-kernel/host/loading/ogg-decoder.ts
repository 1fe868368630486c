import { tagAt } from "../../codecs/bytes.ts";
import { decoderFileFor, FIRST_PACKET, type DecodeAnswer } from "../../codecs/decoder-files.ts";
import engine from "#unit/worklet";
import { LINKED } from "../development.ts";
import type { WebLoader } from "../web-loader.ts";
import { addScript } from "./add-units.ts";
import { abortable } from "./retrying.ts";

type Decode = (bytes: ArrayBuffer) => Promise<Float32Array[]>;

/** A decoder comes as units do, from a Blob or a file, so the page's policy allows it. */
function addDecoder(context: BaseAudioContext, file: string, loader: WebLoader): Promise<void> {
  if (LINKED || !engine.text) {
    return loader.runFile(file, (url) => context.audioWorklet.addModule(url));
  }
  const adding = loader.download({ file } as never).then((bytes) => addScript(context, bytes));
  return loader.counted(file, adding).catch((error) => {
    throw new Error(`Cannot load ${loader.mediaUrlOf(file)}: ${error}`);
  });
}

/**
 * Runs a decoder in the worklet of an offline context that never renders. That is a thread of its
 * own, and unlike a Worker it is allowed wherever the engine is.
 */
async function startDecoder(file: string, loader: WebLoader, signal: AbortSignal): Promise<Decode> {
  const context = new OfflineAudioContext(1, 1, 48_000);
  await addDecoder(context, file, loader);
  const node = new AudioWorkletNode(context, file);
  const answers = new Map<number, (result: DecodeAnswer[1]) => void>();
  let lastId = 0;
  node.port.onmessage = ({ data: [id, result] }: MessageEvent<DecodeAnswer>): void => {
    answers.get(id)?.(result);
    answers.delete(id);
  };
  signal.addEventListener("abort", () => node.port.close());

  return async (bytes) => {
    const answer = new Promise<DecodeAnswer[1]>((resolve) => answers.set(++lastId, resolve));
    node.port.postMessage([lastId, bytes], [bytes]);
    const result = await abortable(answer, signal);
    if (typeof result === "string") throw new Error(result);
    return result;
  };
}

/** Decodes an Ogg file that the browser has refused, with a decoder that is fetched then. */
export function oggDecoding(loader: WebLoader, signal: AbortSignal): WebLoader["decodeRefused"] {
  const decoders = new Map<string, Promise<Decode>>();

  return async (bytes, refusal) => {
    const file = decoderFileFor(new Uint8Array(bytes));
    // Where the browser has decoded a codec, a file that it refuses is a damaged one.
    if (!file || loader.nativeCodecs.has(tagAt(new Uint8Array(bytes), FIRST_PACKET))) throw refusal;
    if (!decoders.has(file)) {
      const starting = startDecoder(file, loader, signal);
      starting.catch(() => decoders.delete(file));
      decoders.set(file, starting);
    }
    return (await decoders.get(file)!)(bytes);
  };
}
