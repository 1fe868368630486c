// Builds the Ogg decoders that a browser without its own fetches. They are the ones that Node uses,
// translated from WebAssembly to JavaScript, since `script-src 'self'` forbids compiling it.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { DECODER_FILES } from "../runtime-kernel/codecs/decoder-files.ts";
import { noticesFor } from "./decoder-notices.ts";
import { withoutWebAssembly } from "./translate-wasm.ts";

type Codec = keyof typeof DECODER_FILES;

const LIBRARIES = {
  vorbis: { name: "@wasm-audio-decoders/ogg-vorbis", decoder: "OggVorbisDecoder" },
  opus: { name: "opus-decoder", decoder: "OpusDecoder" },
};
const COMMON = "@wasm-audio-decoders/common";

/** It is under the LGPL, and has nothing to do: pages reach the decoder ready parsed. */
const NO_PARSER = `export default class {}
${["totalSamples", "data", "codecFrames", "header", "vorbisComments", "vorbisSetup", "isLastPage"]
  .map((key) => `export const ${key} = "${key}";`)
  .join("\n")}`;

/** All that may come from packages. Each is covered by the notices. */
const ALLOWED = [COMMON, "simple-yenc", LIBRARIES.vorbis.name, LIBRARIES.opus.name];

/** A package's class alone: its index also makes one that needs a Worker. */
function classOf(library: string, name: string): string {
  const path = resolve("node_modules", library, "src", `${name}.js`);
  return `export { default as ${name} } from ${JSON.stringify(path)};`;
}

function oneCodec(codec: Codec): Plugin {
  const { name, decoder } = LIBRARIES[codec];
  const standIns: Record<string, string> = {
    [LIBRARIES.vorbis.name]: "",
    [LIBRARIES.opus.name]: "",
    [name]: classOf(name, decoder),
    [COMMON]: classOf(COMMON, "WASMAudioDecoderCommon"),
    "codec-parser": NO_PARSER,
  };
  return {
    name: "one-codec",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[@a-z]/ }, ({ path }) =>
        path in standIns ? { path, namespace: "stand-in" } : undefined,
      );
      onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({
        contents: standIns[path],
        resolveDir: ".",
      }));
      onLoad({ filter: /EmscriptenWasm\.js$/ }, async ({ path }) => ({
        contents: await withoutWebAssembly(path, readFileSync(path, "utf8")),
      }));
    },
  };
}

async function buildDecoder(codec: Codec): Promise<void> {
  const file = DECODER_FILES[codec];
  const { metafile } = await build({
    entryPoints: ["runtime-kernel/codecs/ogg-processor.ts"],
    outfile: `dist/decoders/${file}`,
    define: { DECODER_FILE: JSON.stringify(file) },
    // The file lands among a game's sources.
    banner: { js: `// @ts-nocheck\n/* eslint-disable */\n/*!\n${noticesFor(codec)}\n*/` },
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2020",
    metafile: true,
    plugins: [oneCodec(codec)],
    logLevel: "error",
  });
  const stranger = Object.keys(metafile.inputs).find(
    (input) =>
      input.includes("node_modules/") &&
      !ALLOWED.some((name) => input.includes(`node_modules/${name}/`)),
  );
  if (stranger) throw new Error(`${file} would hold ${stranger}, which its notices do not cover.`);
}

export async function buildDecoders(): Promise<void> {
  await Promise.all([buildDecoder("vorbis"), buildDecoder("opus")]);
}
