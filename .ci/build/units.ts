import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { rollup, type OutputChunk, type Plugin } from "rollup";
import { minify } from "terser";

/** The source of the unit that `#unit/<path>` stands for. */
export function unitSource(path: string): string {
  return resolve("runtime-kernel", path === "engine" ? "engine/index.ts" : `units/${path}.ts`);
}

async function minified(code: string): Promise<string> {
  const result = await minify(code, { ecma: 2020, module: true, compress: { passes: 3 } });
  return result.code!;
}

/**
 * Wraps a CommonJS chunk so that evaluating it fills its slot in the build's registry, once. Texts
 * are joined into one module, so each keeps its names inside a block.
 */
function wrapped(chunk: OutputChunk, build: string): string {
  return `{
    const registryName = ${JSON.stringify(build)};
    const registry = (globalThis[registryName] ??= {});
    registry[${JSON.stringify(nameOf(chunk.fileName, build))}] ??= ((exports, require) => {
      ${chunk.code}
      return exports;
    })({}, (name) => registry[name]);
  }`;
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
  const hash = createHash("sha256");
  for (const chunk of await generate("")) hash.update(chunk.code);
  const build = `bankroll-${hash.digest("hex").slice(0, 6)}`;

  const files = new Map<string, string>();
  for (const chunk of await generate(build)) {
    const text = await minified(wrapped(chunk, build));
    files.set(`unit-texts/${chunk.fileName}`, moduleFor(chunk, build, text));
    files.set(`unit-names/${chunk.fileName}`, moduleFor(chunk, build));
    files.set(`unit-files/${nameOf(chunk.fileName, build)}.js`, text);
  }
  return files;
}
