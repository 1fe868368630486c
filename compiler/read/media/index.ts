import { createHash } from "node:crypto";
import { tagAt } from "../../../runtime-kernel/codecs/bytes.ts";
import {
  diagnostic,
  inputError,
  type Diagnostic,
  type DiagnosticCode,
} from "../../model/diagnostics.ts";
import type { Recording, MediaShape, Samples } from "../../model/media.ts";
import { readImaAdpcm, readPlatinumAdpcm } from "./adpcm.ts";
import type { ChannelLayout } from "./channels.ts";
import { convertMedia } from "./convert.ts";
import { readHeader, readLoop, readMarkers, type WemHeader } from "./header.ts";
import { measureLoudness } from "./loudness.ts";
import { readOggOpus, readWemOpus } from "./opus.ts";
import type { FileOrigin } from "./origin.ts";
import { speakersIn } from "./parts.ts";
import { readPcm } from "./pcm.ts";
import { windowsOf, type SampleWindows } from "./sample-windows.ts";
import type { Source } from "./source.ts";
import { readStoredGains } from "./stored-gains.ts";
import { readVorbis } from "./vorbis.ts";

export type WemResult =
  | { kind: "audio"; audio: Recording }
  /** A prefetch stub or a cut-off file: the header promises more than is there. */
  | { kind: "stub" }
  /** Plug-in media or MIDI. */
  | { kind: "notAudio" }
  | { kind: "unusable"; diagnostic: Diagnostic };

/** By format tag: a reader, or the name of a codec that only one maker's devices decode. */
const CODECS: Record<number, ((header: WemHeader) => Source) | string | undefined> = {
  0x0001: readPcm,
  0x0002: readImaAdpcm,
  0x0003: readPcm,
  0x0161: "xWMA (Xbox)",
  0x0162: "xWMA (Xbox)",
  0x0165: "XMA (Xbox)",
  0x0166: "XMA (Xbox)",
  0x3039: "Opus NX (Nintendo Switch)",
  0x3040: readOggOpus,
  0x3041: readWemOpus,
  0x8311: readPlatinumAdpcm,
  0xaac0: "AAC (Apple)",
  0xfff0: "DSP ADPCM (Nintendo)",
  0xfffb: "HEVAG (PlayStation)",
  0xfffc: "ATRAC9 (PlayStation)",
  0xfffe: readPcm,
  0xffff: readVorbis,
};

export function isPcm({ formatTag }: WemHeader): boolean {
  return CODECS[formatTag] === readPcm;
}

/** Over all channels: 2 GiB when decoded, or 93 minutes of stereo at 48 kHz. */
export const MAX_SAMPLES = 2 ** 29;

const REGENERATE = "Generate the SoundBanks again.";

/** Reads a WEM file's headers. `file` names it in messages. The result keeps `bytes`. */
export function readWem(bytes: Uint8Array, file: string): WemResult {
  const unusable = (code: DiagnosticCode, cause: string): WemResult => ({
    kind: "unusable",
    diagnostic: diagnostic(code, `${file}: ${cause}`, { file }),
  });
  const signature = tagAt(bytes, 0);
  if (signature === "RIFX") {
    return unusable("WARN_MEDIA_CODEC", "the media is big-endian, for a console.");
  }
  if (!"RIFF".startsWith(signature)) return { kind: "notAudio" };
  try {
    const header = readHeader(bytes);
    if (!header) return { kind: "stub" };
    const codec =
      CODECS[header.formatTag] ?? `the unknown codec 0x${header.formatTag.toString(16)}`;
    if (typeof codec === "string") {
      const cause = `the media is encoded with ${codec}, which cannot be converted.`;
      return unusable("WARN_MEDIA_CODEC", cause);
    }
    const origin: FileOrigin = { kind: "wem", file, content: bytes };
    return { kind: "audio", audio: { ...createAudio(bytes, file, header, codec(header)), origin } };
  } catch (error) {
    const cause = `the media cannot be read: ${(error as Error).message}.`;
    return unusable("WARN_MEDIA_MALFORMED", cause);
  }
}

/** What a file says around its audio. Only a RIFF file has chunks. */
export type Container = Pick<WemHeader, "channels" | "layout" | "chunks">;

/** A recording whose file is at hand. */
export interface OpenRecording extends Recording {
  layout: ChannelLayout;
  windows(): Promise<SampleWindows>;
}

export function createAudio(
  bytes: Uint8Array,
  file: string,
  header: Container,
  codec: Source,
  remedy: string = REGENERATE,
): OpenRecording {
  const { channels, layout } = header;
  const { sampleRate, frames } = codec;
  if (frames === 0) throw new Error("it holds no samples");
  if (frames * channels > MAX_SAMPLES) {
    throw new Error(`it claims ${frames * channels} samples, and the limit is ${MAX_SAMPLES}`);
  }
  const loop = readLoop(header, frames);
  const markers = readMarkers(header);
  const shape: MediaShape = { codec: codec.codec, channels, sampleRate, frames, loop, markers };
  const gains = readStoredGains(header);
  if (gains) shape.gains = gains;
  const { decodeRange } = codec;
  const source: Source = {
    ...codec,
    decode: async () => requireSound(await codec.decode()),
    decodeRange: decodeRange && ((start, end) => requireSound(decodeRange(start, end), start)),
  };

  const blameFile = (error: Error): never => {
    const cause = `the ${shape.codec} data is corrupt: ${error.message}.`;
    throw inputError("ERR_MEDIA_CORRUPT", file, cause, remedy);
  };
  const decode = async (): Promise<Samples> => {
    return { sampleRate, channels: await source.decode().catch(blameFile) };
  };
  async function windows(): Promise<SampleWindows> {
    const all = await windowsOf(source, channels).catch(blameFile);
    function read(start: number, end: number): Float32Array[] {
      try {
        return all.read(start, end);
      } catch (error) {
        return blameFile(error as Error);
      }
    }
    return { ...all, read };
  }
  let fingerprint: string | undefined;
  return {
    shape,
    layout,
    speakers: speakersIn(layout),
    fingerprint: () => (fingerprint ??= createHash("sha256").update(bytes).digest("hex")),
    decode,
    windows,
    convert: (options) => convertMedia(source, shape, layout, options).catch(blameFile),
    loudness: async () => measureLoudness(await windows(), layout),
  };
}

/** 120 dB over full scale. No recording has it, and effects would overflow on far more. */
const LOUDEST_SAMPLE = 1e6;

function requireSound(channels: Float32Array[], start = 0): Float32Array[] {
  for (const samples of channels) {
    for (let frame = 0; frame < samples.length; frame++) {
      if (Math.abs(samples[frame]) <= LOUDEST_SAMPLE) continue;
      const fault = Number.isNaN(samples[frame]) ? "not a number" : "over 120 dB past full scale";
      throw new Error(`frame ${start + frame} is ${fault}`);
    }
  }
  return channels;
}
