import { readOggPackets } from "../../../runtime-kernel/codecs/ogg-packets.ts";
import { plainOpusLayout, readOpusHead } from "../../../runtime-kernel/codecs/packet-decoders.ts";

/** What the library keeps to itself. Its own `reset` starts a new WebAssembly instance. */
interface Internals {
  _common: { wasm: { HEAP: ArrayBuffer; malloc(bytes: number): number } };
}

type Decode = (packets: Uint8Array[]) => Float32Array[];

const byChannels = new Map<number, Promise<Decode>>();

async function start(channels: number): Promise<Decode> {
  const { OpusDecoder } = await import("opus-decoder");
  const decoder = new OpusDecoder(plainOpusLayout(channels));
  await decoder.ready;
  const { wasm } = (decoder as unknown as Internals)._common;
  // Decoding allocates nothing, so all of its state lies below the next free byte.
  const state = new Uint8Array(wasm.HEAP, 0, wasm.malloc(1));
  const fresh = state.slice();
  return (packets) => {
    state.set(fresh);
    const { channelData, errors } = decoder.decodeFrames(packets);
    if (errors.length > 0) throw new Error(errors[0].message);
    return channelData;
  };
}

/**
 * What `decodeOgg` gives for a short mono or stereo Opus file. Starting an instance takes longer
 * than decoding one, so a thread keeps its own, and puts its memory back for each file.
 */
export async function decodeShortOpus(bytes: Uint8Array): Promise<Float32Array[]> {
  const { packets, granule } = readOggPackets(bytes);
  const { layout, preSkip } = readOpusHead(packets[0]);
  const { channels } = layout;
  if (!byChannels.has(channels)) byChannels.set(channels, start(channels));
  const decode = await byChannels.get(channels)!;
  return decode(packets.slice(2)).map((samples) => samples.subarray(preSkip, granule));
}
