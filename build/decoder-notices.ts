import { readFileSync } from "node:fs";

function textOf(path: string, from: string, to?: string): string {
  const text = readFileSync(path, "utf8");
  return text.slice(text.indexOf(from), to ? text.indexOf(to) : undefined).trim();
}

/** The BSD terms that Xiph's codecs share. */
export function xiphTerms(): string {
  return textOf("compiler/read/media/codebook-data.ts", "Redistribution", "*/");
}

/** The licences of all that is in a decoder's file, which must travel with it. */
export function noticesFor(codec: "vorbis" | "opus"): string {
  const library =
    codec === "opus"
      ? ["libopus:", textOf("node_modules/opusscript/build/COPYING.libopus", "Copyright")]
      : [
          "libvorbis and libogg:",
          textOf("compiler/read/media/codebook-data.ts", "Copyright", "*/"),
        ];
  return [
    "Bankroll's decoder for browsers that cannot decode Ogg. No other browser fetches it.",
    ...library,
    "puff: Copyright Mark Adler, under the zlib licence.",
    "wasm-audio-decoders and simple-yenc: Copyright Ethan Halsall.\n" +
      "Emscripten and musl: Copyright the Emscripten authors, and Rich Felker et al.\n" +
      `Bankroll: ${textOf("LICENSE", "Copyright")}`,
  ].join("\n\n");
}
