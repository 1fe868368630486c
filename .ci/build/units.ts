import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { rollup, type OutputChunk } from "rollup";
import { privateNames } from "./private-names.ts";
import { minifier, unitTypescript } from "./shrink.ts";

/** The source of the unit that `#unit/<path>` stands for. */
export function unitSource(path: string): string {
  return resolve("runtime-kernel", path === "engine" ? "engine/index.ts" : `units/${path}.ts`);
}

/** In a chunk's text `$` is the registry, `_` its exports, and a number another chunk's slot. */
function linked({ code }: OutputChunk, slots: string[], build: string): string {
  return code
    .replace(/require\('\.\/(.+?)'\)/g, (_, file) => `$[${slots.indexOf(file)}]`)
    .replace(/\bexports(?=\.)/g, "_")
    .replace(/(?<![.\w])registryName\b/g, JSON.stringify(build))
    .replace(/(?<![.\w])registry(?=\))/g, "$");
}

/** Evaluating the text fills the chunk's places in the build's registry, once. */
function wrapped(body: string, name: string, slot: number, build: string): string {
  const places = `${slot < 0 ? "" : `$[${slot}]=`}$["${name}"]`;
  return `(($,_={})=>${places}??=(()=>{${body}return _})())(globalThis["${build}"]??={});`;
}

function nameOf(fileName: string, build: string): string {
  return `${build}.${fileName.replace(/\.js$/, "")}`;
}

/** A module whose default export is the chunk's `UnitCode`. It is only a literal, so it shakes. */
function moduleFor(chunk: OutputChunk, build: string, text?: string): string {
  const imports = chunk.imports.map((file, index) => `import need${index} from "./${file}";\n`);
  const fields = JSON.stringify({ kind: "unit", name: nameOf(chunk.fileName, build), text });
  const needs = chunk.imports.map((_, index) => `need${index}`);
  return `${imports.join("")}export default ${fields.slice(0, -1)},needs:[${needs.join()}]};\n`;
}

/**
 * Builds the audio thread's code into files under `dist`. Each chunk comes three ways: as text in a
 * module, as a name alone in a module, and as the file that a worklet loads for that name.
 */
export async function buildUnits(paths: string[]): Promise<Map<string, string>> {
  const flat = (path: string): string => path.replaceAll("/", "-");
  const input = Object.fromEntries(paths.map((path) => [flat(path), unitSource(path)]));
  const bundle = await rollup({
    input,
    plugins: [unitTypescript],
    preserveEntrySignatures: "allow-extension",
  });
  const { output } = await bundle.generate({
    format: "cjs",
    strict: false,
    generatedCode: { preset: "es2015", symbols: false },
    chunkFileNames: "shared-[name].js",
    hoistTransitiveImports: false,
    // Every game needs all of the engine, and it compresses best in one piece.
    manualChunks: (file) => (dirname(file) === dirname(unitSource("engine")) ? "engine" : null),
  });
  // The engine goes first, so that its members take the shortest names.
  const chunks = output
    .filter((file) => file.type === "chunk")
    .sort((a, b) => +(b.name === "engine") - +(a.name === "engine"));
  const codes = chunks.map(({ code }) => code);
  const slots = [...new Set(chunks.flatMap(({ imports }) => imports))];

  // Two versions of the package can share a context, so the registry is named after its content.
  const names = privateNames();
  const hash = createHash("sha256").update([...names, ...codes].join());
  const build = `bankroll-${hash.digest("hex").slice(0, 6)}`;

  const files = new Map<string, string>();
  const minified = minifier(codes, names);
  for (const chunk of chunks) {
    const body = await minified(linked(chunk, slots, build));
    const text = wrapped(body, nameOf(chunk.fileName, build), slots.indexOf(chunk.fileName), build);
    files.set(`unit-texts/${chunk.fileName}`, moduleFor(chunk, build, text));
    files.set(`unit-names/${chunk.fileName}`, moduleFor(chunk, build));
    files.set(`unit-files/${nameOf(chunk.fileName, build)}.js`, text);
  }
  return files;
}
