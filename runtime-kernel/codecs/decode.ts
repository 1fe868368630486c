import { tagAt } from "./bytes.ts";
import { decodeFlac } from "./flac.ts";
import { decodeOgg } from "./ogg.ts";
import { type DecodedMedia, decodeWav } from "./wav.ts";

/** What a browser's `decodeAudioData` gives at the file's own rate, for Ogg, FLAC and WAV. */
export async function decodeMedia(file: Uint8Array): Promise<DecodedMedia> {
  // The decoders use `instanceof`, which a Buffer fails under Jest's jsdom.
  const bytes = new Uint8Array(file.buffer, file.byteOffset, file.length);
  switch (tagAt(bytes, 0)) {
    case "OggS":
      return decodeOgg(bytes);
    case "fLaC":
      return decodeFlac(bytes);
    case "RIFF":
      return decodeWav(bytes);
    default:
      throw new Error("it is not an Ogg, FLAC or WAV file");
  }
}
