// Many tests play the same samples, and FLAC's round trip costs more than the test does.
import type { ConversionOptions, ConvertedMedia, Recording } from "../../compiler/model/media.ts";
import { decodeFlac } from "../../runtime-kernel/codecs/flac.ts";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";

const converted = new Map<string, ConvertedMedia>();
const decoded = new Map<string, Uint8Array>();

export async function convert(audio: Recording, options: ConversionOptions) {
  const key = JSON.stringify([audio.fingerprint(), audio.shape, options]);
  if (!converted.has(key)) converted.set(key, await audio.convert(options));
  return converted.get(key)!;
}

/** A FLAC file as a WAV of the same samples, and any other as it is. Files are named by content. */
export async function decodedOnce(file: string, bytes: Uint8Array) {
  if (!bytes || !file.endsWith(".flac")) return bytes;
  if (!decoded.has(file)) decoded.set(file, encodeFloatWav(await decodeFlac(bytes)));
  return decoded.get(file)!;
}
