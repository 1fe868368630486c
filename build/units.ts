import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { rollup, type OutputChunk } from "rollup";
import { scriptOf, type UnitCode } from "../runtime-kernel/link/unit.ts";
import { assemble } from "./assemble.ts";
import { privateNames } from "./private-names.ts";
import { minifier, typescript } from "./shrink.ts";

/** The source of the unit that `#unit/<path>` stands for. */
export function unitSource(path: string): string {
  return resolve("runtime-kernel", path === "engine" ? "engine/index.ts" : `units/${path}.ts`);
}

/** Code that ships together compresses best in one piece. */
function chunkOf(file: string): string | undefined {
  if (dirname(file) === dirname(unitSource("engine"))) return "engine";
  return ["curve", "accumulate"].some((name) => file === unitSource(`modifiers/${name}`))
    ? "curves"
    : undefined;
}

const IMPORT = /^const ([\w$]+) = require\('\.\/(.+?)'\);$/gm;
const EXPORT = /^exports\.([\w$]+) = ([\w$.]+);$/gm;

/** A CommonJS chunk as a function, which takes its imports in order and returns its exports. */
function asFunction({ code, imports, exports, fileName }: OutputChunk, build: string): string {
  const locals = new Map([...code.matchAll(IMPORT)].map(([, local, file]) => [file, local]));
  const members = [...code.matchAll(EXPORT)].map(([, name, local]) => `${name}: ${local}`);
  const body = code
    .replace(IMPORT, "")
    .replace(EXPORT, "")
    .replace(/(?<![.\w])registryName\b/g, `"${build}"`)
    .replace(/(?<![.\w])registry(?=\))/g, `globalThis["${build}"]`);
  if (locals.size < imports.length || members.length < exports.length) {
    throw new Error(`${fileName} has an import or export that is not a plain binding.`);
  }
  return `(${imports.map((file) => locals.get(file))}) => {${body} return {${members}};}`;
}

/** A module whose default export is the chunk's `UnitCode`. It is only a literal, so it shakes. */
function moduleFor({ imports }: OutputChunk, name: string, text?: string): string {
  const lines = imports.map((file, index) => `import need${index} from "./${file}";\n`);
  const fields = JSON.stringify({ kind: "unit", name, text });
  const needs = imports.map((_, index) => `need${index}`);
  return `${lines.join("")}export default ${fields.slice(0, -1)},needs:[${needs.join()}]};\n`;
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
    plugins: [assemble, typescript],
    treeshake: { moduleSideEffects: false },
    preserveEntrySignatures: "allow-extension",
  });
  const { output } = await bundle.generate({
    format: "cjs",
    strict: false,
    externalLiveBindings: false,
    generatedCode: { preset: "es2015", symbols: false },
    chunkFileNames: "shared-[name].js",
    hoistTransitiveImports: false,
    manualChunks: chunkOf,
  });
  // The engine goes first, so that its members take the shortest names.
  const chunks = output
    .filter((file) => file.type === "chunk")
    .sort((a, b) => +(b.name === "engine") - +(a.name === "engine"));
  const codes = chunks.map(({ code }) => code);

  // Two versions of the package can share a context, so the registry is named after its content.
  const names = privateNames();
  const hash = createHash("sha256").update([...names, ...codes].join());
  const build = `bankroll-${hash.digest("hex").slice(0, 6)}`;

  // No message or report names a shared chunk, so a number will do.
  const shared = chunks.filter(({ isEntry }) => !isEntry).map(({ fileName }) => fileName);
  const unitOf = (file: string): UnitCode => ({
    kind: "unit",
    name: `${build}.${shared.includes(file) ? shared.indexOf(file) : file.replace(/\.js$/, "")}`,
  });

  const files = new Map<string, string>();
  const minified = minifier(codes, names);
  for (const chunk of chunks) {
    const unit = unitOf(chunk.fileName);
    const text = await minified(asFunction(chunk, build));
    const script = scriptOf({ ...unit, text, needs: chunk.imports.map(unitOf) });
    files.set(`unit-texts/${chunk.fileName}`, moduleFor(chunk, unit.name, text));
    files.set(`unit-names/${chunk.fileName}`, moduleFor(chunk, unit.name));
    files.set(`unit-files/${unit.name}.js`, script);
  }
  return files;
}
