import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { rollup, type OutputChunk, type Plugin } from "rollup";
import { minify } from "terser";
import { privateNames } from "./private-names.ts";

/** The source of the unit that `#unit/<path>` stands for. */
export function unitSource(path: string): string {
  return resolve("runtime-kernel", path === "engine" ? "engine/index.ts" : `units/${path}.ts`);
}

/** Shortens a private name to the same one in every chunk, and never to one that any chunk uses. */
function minifier(chunks: OutputChunk[], names: string[]): (code: string) => Promise<string> {
  const regex = new RegExp(`^(${names.join("|")})$`);
  const words = new Set(chunks.flatMap(({ code }) => code.match(/(?<=\.)[\w$]+/g) ?? []));
  const properties = { regex, reserved: [...words].filter((word) => !regex.test(word)) };
  const nameCache = {};
  return async (code) => {
    const options = { module: true, compress: { passes: 2 }, mangle: { properties }, nameCache };
    // Texts are joined into one module, so each keeps its variables inside a function.
    return `(()=>{${(await minify(code, { ecma: 2020, ...options })).code}})();`;
  };
}

/** Wraps a CommonJS chunk so that evaluating it fills its slot in the build's registry, once. */
function wrapped(chunk: OutputChunk, build: string): string {
  return `
    const registryName = ${JSON.stringify(build)};
    const registry = (globalThis[registryName] ??= {});
    registry[${JSON.stringify(nameOf(chunk.fileName, build))}] ??= ((exports, require) => {
      ${chunk.code}
      return exports;
    })({}, (name) => registry[name]);`;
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
export async function buildUnits(
  paths: string[],
  typescript: Plugin,
): Promise<Map<string, string>> {
  const flat = (path: string): string => path.replaceAll("/", "-");
  const input = Object.fromEntries(paths.map((path) => [flat(path), unitSource(path)]));
  const bundle = await rollup({
    input,
    plugins: [typescript],
    preserveEntrySignatures: "allow-extension",
  });
  const generate = async (build: string): Promise<OutputChunk[]> => {
    const { output } = await bundle.generate({
      format: "cjs",
      strict: false,
      generatedCode: { preset: "es2015", symbols: false },
      chunkFileNames: "shared-[name].js",
      hoistTransitiveImports: false,
      // Every game needs all of the engine, and it compresses best in one piece.
      manualChunks: (file) => (dirname(file) === dirname(unitSource("engine")) ? "engine" : null),
      plugins: [
        {
          name: "require-by-name",
          renderChunk: (code) =>
            code.replace(
              /require\('\.\/(.+?)'\)/g,
              (_, file) => `require("${nameOf(file, build)}")`,
            ),
        },
      ],
    });
    return output.filter((file) => file.type === "chunk");
  };

  // Two versions of the package can share a context, so the registry is named after its content.
  const names = privateNames();
  const hash = createHash("sha256").update(names.join());
  for (const chunk of await generate("")) hash.update(chunk.code);
  const build = `bankroll-${hash.digest("hex").slice(0, 6)}`;

  const files = new Map<string, string>();
  const chunks = await generate(build);
  const minified = minifier(chunks, names);
  for (const chunk of chunks) {
    const text = await minified(wrapped(chunk, build));
    files.set(`unit-texts/${chunk.fileName}`, moduleFor(chunk, build, text));
    files.set(`unit-names/${chunk.fileName}`, moduleFor(chunk, build));
    files.set(`unit-files/${nameOf(chunk.fileName, build)}.js`, text);
  }
  return files;
}
