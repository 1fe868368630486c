import { tagAt } from "./bytes.ts";

/** Where the first packet of an Ogg file starts, after a page header with one segment. */
export const FIRST_PACKET = 28;

/**
 * The scripts that decode Ogg where the browser cannot. Each registers a processor under its own
 * file name. The number changes with the messages that it takes, not with each release, so that
 * a game whose media folder is older than its code still plays.
 */
export const DECODER_FILES = { vorbis: "ogg-vorbis-1.js", opus: "ogg-opus-1.js" };

/** To a decoder: a number for the answer, and the whole file. */
export type DecodeRequest = [id: number, bytes: ArrayBuffer];
/** From a decoder: the channels, or what was wrong. */
export type DecodeAnswer = [id: number, result: Float32Array[] | string];

/** The decoder for a file, if it is Ogg. */
export function decoderFileFor(bytes: Uint8Array): string | undefined {
  if (tagAt(bytes, 0) !== "OggS") return undefined;
  return tagAt(bytes, FIRST_PACKET) === "Opus" ? DECODER_FILES.opus : DECODER_FILES.vorbis;
}
