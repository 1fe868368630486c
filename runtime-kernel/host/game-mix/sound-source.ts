import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import type { Audio } from "../handles.ts";
import { fetchOwnFile } from "../loading/own-files.ts";
import { retrying } from "../loading/retrying.ts";
import type { Transport } from "../session.ts";

export interface Samples {
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}

/** A URL, URLs to try in turn, the bytes of a file, or decoded samples. */
export type SoundSource =
  string | URL | readonly (string | URL)[] | ArrayBuffer | AudioBuffer | Samples;

/** A headless engine reads and decodes files itself. @internal */
export interface SoundTransport extends Transport {
  decodeSound?(file: string | ArrayBuffer): Promise<Samples>;
}

/** Each channel's share of left and right, by the number of channels: Web Audio's own downmix. */
function downmixOf(channels: number): number[][] | undefined {
  const half = Math.SQRT1_2;
  if (channels === 4)
    return [
      [0.5, 0, 0.5, 0],
      [0, 0.5, 0, 0.5],
    ];
  if (channels === 6)
    return [
      [1, 0, half, 0, half, 0],
      [0, 1, half, 0, 0, half],
    ];
  return channels === 2
    ? [
        [1, 0],
        [0, 1],
      ]
    : channels === 1
      ? [[1]]
      : undefined;
}

/** A mono or stereo copy, since it is transferred, with silence for any sample that is not finite. */
function playable(decoded: Samples | AudioBuffer): Samples {
  const { sampleRate } = decoded;
  const channels =
    "channels" in decoded
      ? decoded.channels
      : Array.from({ length: decoded.numberOfChannels }, (_, at) => decoded.getChannelData(at));
  const downmix = downmixOf(channels.length);
  if (!downmix) throw new RangeError(`it has ${channels.length} channels, not 1, 2, 4 or 6`);
  const frames = channels[0].length;
  if (!frames || channels.some(({ length }) => length !== frames)) {
    throw new RangeError("its channels are empty, or differ in length");
  }
  if (!(sampleRate >= 1 && sampleRate <= 768_000)) {
    throw new RangeError(`its sample rate is ${sampleRate}`);
  }
  const mixed = (shares: number[]): Float32Array => {
    const sum = new Float32Array(frames);
    for (const [index, samples] of channels.entries()) {
      const share = shares[index];
      for (let at = 0; share && at < frames; at++) {
        if (Number.isFinite(samples[at])) sum[at] += share * samples[at];
      }
    }
    return sum;
  };
  return { sampleRate, channels: downmix.map(mixed) };
}

async function decode(
  audio: Audio,
  file: string | ArrayBuffer,
  failures: number,
): Promise<Samples | AudioBuffer> {
  const { transport } = audio.session;
  const { decodeSound } = transport as SoundTransport;
  if (decodeSound) return decodeSound(file);
  const { context } = audio as WebAudio;
  if (typeof file !== "string") return context.decodeAudioData(file);
  return context.decodeAudioData(await fetchOwnFile(audio.session, file, failures));
}

const isUrl = (choice: unknown): boolean => typeof choice === "string" || choice instanceof URL;

/** The first of the alternatives that loads, and its URL if it has one. @internal */
export function loadSource(audio: Audio, source: SoundSource): Promise<Samples & { url?: string }> {
  const { transport, media } = audio.session;
  const attempt = (failed: number): ReturnType<typeof loadSource> => firstOf(audio, source, failed);
  const isRemote = transport.download && [source].flat().some(isUrl);
  return isRemote ? retrying(attempt, media.lifetime) : attempt(0);
}

async function firstOf(
  audio: Audio,
  source: SoundSource,
  failed: number,
): ReturnType<typeof loadSource> {
  const failures = [];
  for (const choice of [source].flat()) {
    const url = isUrl(choice) ? `${choice}` : undefined;
    const isDecoded = "sampleRate" in Object(choice);
    if (url === undefined && !isDecoded && !("byteLength" in Object(choice))) {
      throw new TypeError("createSound() takes a URL, a list of them, an ArrayBuffer or samples.");
    }
    try {
      // A copy, since decoding takes the bytes away from their owner.
      const file = url ?? new Uint8Array(choice as ArrayBuffer).slice().buffer;
      return {
        url,
        ...playable(isDecoded ? (choice as Samples) : await decode(audio, file, failed)),
      };
    } catch (error) {
      failures.push(`${url ?? "the sound"}: ${(error as Error | null)?.message ?? error}`);
    }
  }
  throw codedError("ERR_MEDIA_LOAD", `Cannot load ${failures.join("; nor ") || "an empty list"}`);
}
