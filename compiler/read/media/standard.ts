import { tagAt } from "../../../runtime-kernel/codecs/bytes.ts";
import { decodeFlac } from "../../../runtime-kernel/codecs/flac.ts";
import { faultIn, inputError } from "../../model/diagnostics.ts";
import type { MediaShape, Recording, Samples } from "../../model/media.ts";
import { readChannelLayout } from "./channels.ts";
import { createAudio, readWem, type Container } from "./index.ts";
import type { FileOrigin } from "./origin.ts";
import type { Source } from "./source.ts";
import { decodeMp3 } from "./standard-mp3.ts";
import { readOgg } from "./standard-ogg.ts";
import { isWav, readWav, REMEDY } from "./standard-wav.ts";

const ID3V1_BYTES = 128;

/** The size is in seven bits a byte, and leaves out the header and any footer. */
function id3Length(tag: Uint8Array): number {
  const hasFooter = tag[5] & 0x10;
  return tag.subarray(6, 10).reduce((sum, byte) => sum * 128 + byte, 0) + (hasFooter ? 20 : 10);
}

/** Taggers put ID3 before or after MP3 and FLAC alike, and may pad it with zeros. */
function withoutTags(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (bytes[start] === 0 || tagAt(bytes, start, 3) === "ID3") {
    start += bytes[start] ? id3Length(bytes.subarray(start)) : 1;
  }
  const end = bytes.length - ID3V1_BYTES;
  return bytes.subarray(start, end > start && tagAt(bytes, end, 3) === "TAG" ? end : undefined);
}

function plain(channels: number): Container {
  return { channels, layout: readChannelLayout(0, channels), chunks: new Map() };
}

/** Decodes once for the shape, unless that is known, and keeps only the file's own bytes. */
async function readByDecoding(
  codec: string,
  decode: () => Promise<Samples>,
  known?: MediaShape,
): Promise<[Container, Source]> {
  const { sampleRate, channels, frames } = known ?? shapeOf(await decode());
  const source = { codec, sampleRate, frames, decode: async () => (await decode()).channels };
  return [plain(channels), source];
}

function shapeOf({
  sampleRate,
  channels,
}: Samples): Pick<MediaShape, "sampleRate" | "channels" | "frames"> {
  return { sampleRate, channels: channels.length, frames: channels[0].length };
}

async function readContent(bytes: Uint8Array, known?: MediaShape): Promise<[Container, Source]> {
  if (isWav(bytes)) return readWav(bytes);
  if (tagAt(bytes, 0) === "OggS") {
    const source = readOgg(bytes);
    return [plain(source.channels), source];
  }
  const audio = withoutTags(bytes);
  if (tagAt(audio, 0) === "fLaC") return readByDecoding("flac", () => decodeFlac(audio), known);
  // AAC starts with the same eleven bits, and gives its layer as 0.
  const isMp3 = audio[0] === 0xff && audio[1] >= 0xe0 && audio[1] & 0x06;
  if (isMp3) return readByDecoding("mp3", () => decodeMp3(audio), known);
  throw new Error("it is not a sound file of a known kind");
}

/** Wwise gives the format codes of WAV its own meanings, and only the name tells the two apart. */
export function isWavName(file: string): boolean {
  return /\.wave?$/i.test(file);
}

/** Reads a WAV, FLAC, Ogg, MP3 or WEM file. Throws `InputError` for one that cannot be played. */
export async function readAudioFile(
  bytes: Uint8Array,
  file: string,
  known?: MediaShape,
): Promise<Recording> {
  const wem = isWavName(file) ? undefined : readWem(bytes, file);
  if (wem?.kind === "audio") return wem.audio;
  if (wem?.kind === "unusable")
    throw inputError(
      "ERR_BAD_MEDIA",
      file,
      faultIn(wem.diagnostic).slice(file.length + 2),
      wem.diagnostic.remedy,
    );
  try {
    const [container, source] = await readContent(bytes, known);
    const origin: FileOrigin = { kind: "standard", file, content: bytes };
    return { ...createAudio(bytes, file, container, source, REMEDY), origin };
  } catch (error) {
    throw inputError("ERR_BAD_MEDIA", file, `${(error as Error).message}.`, REMEDY);
  }
}
