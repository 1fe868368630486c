import { tagAt, viewOf } from "../../../runtime-kernel/node/bytes.ts";
import { decodeFlac } from "../../../runtime-kernel/node/flac.ts";
import { inputError } from "../../model/diagnostics.ts";
import type { Audio, Samples } from "../../model/media.ts";
import { readChannelLayout } from "./channels.ts";
import { roundToBits } from "./convert.ts";
import { readHeader, type WemHeader } from "./header.ts";
import { createAudio, readWem, type Container } from "./index.ts";
import { readPcm } from "./pcm.ts";
import type { Source } from "./source.ts";
import { readOgg } from "./standard-ogg.ts";

const REMEDY = "Export it again as WAV (PCM), FLAC, Ogg Vorbis, Ogg Opus or MP3.";
const [INTEGER_FORMAT, FLOAT_FORMAT, EXTENSIBLE_FORMAT] = [1, 3, 0xfffe];
const LARGEST_16_BIT = 1 - 2 ** -15;

/** Beside the depths that Wwise writes, WAV files come in 8-bit integers and 64-bit floats. */
function readWav(header: WemHeader): Source {
  const { formatTag, format, channels, sampleRate, bitsPerSample: bits, data } = header;
  const coding = formatTag === EXTENSIBLE_FORMAT ? (format[24] ?? INTEGER_FORMAT) : formatTag;
  if (coding !== INTEGER_FORMAT && coding !== FLOAT_FORMAT)
    throw new Error("it is a compressed WAV file");
  if (bits !== 8 && bits !== 64) return readPcm(header);
  const view = viewOf(data);
  const sampleAt = (index: number): number =>
    bits === 8 ? (data[index] - 128) / 128 : view.getFloat64(index * 8, true);
  const frames = Math.floor(data.length / channels / (bits / 8));
  const decode = async (): Promise<Float32Array[]> =>
    Array.from({ length: channels }, (_, channel) =>
      Float32Array.from({ length: frames }, (_, frame) => sampleAt(frame * channels + channel)),
    );
  return { codec: bits === 8 ? "pcm8" : "float64", sampleRate, frames, decode };
}

/** Browsers disagree on where an MP3 starts and ends, so it ships as the FLAC of its 16-bit decode. */
async function decodeMp3(bytes: Uint8Array): Promise<Samples> {
  const { MPEGDecoder } = await import("mpg123-decoder");
  const decoder = new MPEGDecoder({ enableGapless: true });
  await decoder.ready;
  const { channelData, sampleRate, errors } = decoder.decode(bytes);
  decoder.free();
  if (errors.length > 0) throw new Error(errors[0].message);
  // The decoder gives mono as two equal channels.
  const [left, right] = channelData;
  const heard = left.every((sample, frame) => sample === right[frame]) ? [left] : channelData;
  const clipped = heard.map((samples) =>
    samples.map((sample) => Math.min(Math.max(sample, -1), LARGEST_16_BIT)),
  );
  return { sampleRate, channels: roundToBits(clipped, 16) };
}

function plain(channels: number): Container {
  return { channels, layout: readChannelLayout(0, channels), chunks: new Map() };
}

/** Decodes once for the shape, and keeps only the file's own bytes. */
async function readByDecoding(
  codec: string,
  decode: () => Promise<Samples>,
): Promise<[Container, Source]> {
  const { sampleRate, channels } = await decode();
  const source = {
    codec,
    sampleRate,
    frames: channels[0].length,
    decode: async () => (await decode()).channels,
  };
  return [plain(channels.length), source];
}

async function readContent(bytes: Uint8Array): Promise<[Container, Source]> {
  const signature = tagAt(bytes, 0);
  if (signature === "RIFF") {
    const header = readHeader(bytes);
    if (!header) throw new Error("it is cut short");
    return [header, readWav(header)];
  }
  if (signature === "OggS") {
    const source = readOgg(bytes);
    return [plain(source.channels), source];
  }
  if (signature === "fLaC") return readByDecoding("flac", () => decodeFlac(bytes));
  const isMp3 = signature.startsWith("ID3") || (bytes[0] === 0xff && bytes[1] >= 0xe0);
  if (isMp3) return readByDecoding("mp3", () => decodeMp3(bytes));
  throw new Error("it is not a sound file of a known kind");
}

/** Reads a WAV, FLAC, Ogg, MP3 or WEM file. Throws `InputError` for one that cannot be played. */
export async function readAudioFile(bytes: Uint8Array, file: string): Promise<Audio> {
  // Wwise gives the format codes of WAV its own meanings, and only the name tells the two apart.
  const wem = /\.wave?$/i.test(file) ? undefined : readWem(bytes, file);
  if (wem?.kind === "audio") return wem.audio;
  if (wem?.kind === "unusable")
    throw inputError("ERR_BAD_MEDIA", file, wem.diagnostic.message.slice(file.length + 2));
  try {
    const [container, source] = await readContent(bytes);
    return createAudio(bytes, file, container, source, REMEDY);
  } catch (error) {
    throw inputError("ERR_BAD_MEDIA", file, `${(error as Error).message}. ${REMEDY}`);
  }
}
