import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const BINARYEN = "node_modules/binaryen";
const RUNTIME = "runtime-kernel/codecs/translated-module.ts";
const FLAGS = [
  "--emscripten",
  "-O1",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--enable-sign-ext",
];
/** Translating takes seconds, and its input changes only with a dependency. */
const CACHE = "node_modules/.cache/bankroll-build";

/** The libraries ask for up to 29 MB, to decode 255 channels. */
const HEAP_BYTES = 4 << 20;

/** The statement of a library's glue that holds its compressed WebAssembly. */
const EMBEDDED = { start: "if (!EmscriptenWASM.wasm)", end: "`});" };

const imported = async (path: string) => (await import(pathToFileURL(resolve(path)).href)).default;

async function wasmOf(gluePath: string): Promise<Uint8Array> {
  const Common = await imported(
    "node_modules/@wasm-audio-decoders/common/src/WASMAudioDecoderCommon.js",
  );
  const Glue = await imported(gluePath);
  // Each defines its static members when it is first constructed.
  void [new Common(), new Glue(Common)];
  return Common.inflateDynEncodeString(Glue.wasm);
}

/** The source of `function instantiate(imports)`, which returns the module's exports. */
async function translated(wasm: Uint8Array): Promise<string> {
  const tool = readFileSync(`${BINARYEN}/package.json`, "utf8") + FLAGS;
  const stem = `${CACHE}/${createHash("sha256").update(tool).update(wasm).digest("hex")}`;
  if (!existsSync(`${stem}.js`)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${stem}.wasm`, wasm);
    const command = [`${BINARYEN}/bin/wasm2js`, `${stem}.wasm`, ...FLAGS, "-o", `${stem}.part`];
    await promisify(execFile)(process.execPath, command);
    renameSync(`${stem}.part`, `${stem}.js`);
  }
  return readFileSync(`${stem}.js`, "utf8");
}

/** The glue of a `wasm-audio-decoders` package, with JavaScript in place of its WebAssembly. */
export async function withoutWebAssembly(path: string, glue: string): Promise<string> {
  const start = glue.indexOf(EMBEDDED.start);
  const end = glue.indexOf(EMBEDDED.end, start);
  if (start < 0 || end < 0) throw new Error(`${path} no longer embeds its module as it did.`);
  return `${glue.slice(0, start)}
    WASMAudioDecoderCommon.setModule(EmscriptenWASM, instantiate);
    ${glue.slice(end + EMBEDDED.end.length)}
    import { translatedRuntime } from ${JSON.stringify(resolve(RUNTIME))};
    const WebAssembly = translatedRuntime();
    function ArrayBuffer(bytes) {
      return new globalThis.ArrayBuffer(Math.min(bytes, ${HEAP_BYTES}));
    }
    ${await translated(await wasmOf(path))}`;
}
