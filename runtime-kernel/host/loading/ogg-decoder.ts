import { decoderFileFor, type DecodeAnswer } from "../../codecs/decoder-files.ts";
import { abortable } from "./retrying.ts";

type Decode = (bytes: ArrayBuffer) => Promise<Float32Array[]>;
type AddDecoder = (context: BaseAudioContext, file: string) => Promise<void>;

/**
 * Runs a decoder in the worklet of an offline context that never renders. That is a thread of its
 * own, and unlike a Worker it is allowed wherever the engine is.
 */
async function startDecoder(file: string, add: AddDecoder, signal: AbortSignal): Promise<Decode> {
  const context = new OfflineAudioContext(1, 1, 48_000);
  await add(context, file);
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

/** Decodes with the browser's decoder or, if that refuses an Ogg file, with one that is fetched then. */
export function oggDecoding(
  signal: AbortSignal,
  add: AddDecoder,
): (bytes: ArrayBuffer, native: Decode) => Promise<Float32Array[]> {
  const decoders = new Map<string, Promise<Decode>>();
  /** Where the browser has decoded a codec, a file that it refuses is a damaged one. */
  const needless = new Set<string>();

  return async (bytes, native) => {
    const file = decoderFileFor(new Uint8Array(bytes));
    if (!file || needless.has(file)) return native(bytes);
    // A copy, since decoding takes the bytes away.
    const channels = await native(bytes.slice(0)).catch(() => {});
    if (channels) {
      needless.add(file);
      return channels;
    }
    if (!decoders.has(file)) {
      const starting = startDecoder(file, add, signal);
      starting.catch(() => decoders.delete(file));
      decoders.set(file, starting);
    }
    return (await decoders.get(file)!)(bytes);
  };
}
