import { createHash } from "node:crypto";
import { dirname, posix, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { rollup } from "rollup";
import { minify } from "terser";
import { scriptOf, type UnitCode } from "../runtime-kernel/link/unit.ts";
import { assemble, simdBytes } from "./assemble.ts";
import { typescript } from "./typescript.ts";

/** A unit, or code that units share. `text` and `needs` are as in `UnitCode`. */
interface Chunk {
  id: string;
  text: string;
  needs: string[];
}

/** The source of the unit that `#unit/<path>` stands for. */
export function unitSource(path: string): string {
  return resolve("runtime-kernel", path === "engine" ? "engine/index.ts" : `units/${path}.ts`);
}

/** Every chunk as an AMD module, the one format in which a chunk is a function of its imports. */
async function bundled(paths: string[]): Promise<string[]> {
  const bundle = await rollup({
    input: Object.fromEntries(paths.map((path) => [path.replaceAll("/", "-"), unitSource(path)])),
    plugins: [assemble, simdBytes, typescript],
    treeshake: { moduleSideEffects: false },
    preserveEntrySignatures: "allow-extension",
  });
  const { output } = await bundle.generate({
    format: "amd",
    amd: { autoId: true },
    exports: "named",
    outro: "return exports;",
    strict: false,
    generatedCode: { preset: "es2015", symbols: false },
    chunkFileNames: "shared-[name].js",
    hoistTransitiveImports: false,
    // Every game has the whole engine, which compresses best in one piece.
    manualChunks: (file) => (dirname(file) === dirname(unitSource("engine")) ? "engine" : null),
  });
  return output.filter((file) => file.type === "chunk").map(({ code }) => code);
}

/** Minified as one script, so that a member has the same short name in every chunk. */
async function minified(modules: string[], names: string[], registry: string): Promise<string> {
  const { code } = await minify(modules, {
    ecma: 2020,
    module: true,
    compress: {
      passes: 2,
      // Moved to its one call, a function becomes a closure that is allocated each time.
      reduce_funcs: false,
      global_defs: { registryName: registry, "@registry": `globalThis["${registry}"]` },
    },
    mangle: { properties: { regex: new RegExp(`^(${names.join("|")})$`) } },
  });
  return code!;
}

/** Collects what a script of AMD modules defines, and runs none of it. */
function chunksIn(script: string): Chunk[] {
  const chunks: Chunk[] = [];
  function define(id: string, [first, ...needs]: string[], factory: () => object): void {
    if (first !== "exports") throw new Error(`The unit ${id} exports nothing.`);
    chunks.push({ id, text: factory.toString(), needs: needs.map((need) => posix.basename(need)) });
  }
  runInNewContext(script, { define });
  return chunks;
}

/** A module whose default export is the unit. It is only a literal, so it shakes. */
function moduleFor(unit: UnitCode, needs: string[]): string {
  const imports = needs.map((id, index) => `import need${index} from "./${id}.js";\n`);
  const fields = Object.entries(unit).map(([key, value]) => `"${key}":${JSON.stringify(value)}`);
  const locals = needs.map((_, index) => `need${index}`);
  return `${imports.join("")}export default {${fields},needs:[${locals}]};\n`;
}

/**
 * Builds the audio thread's code into files under `dist`. Each chunk comes three ways: as text in a
 * module, as a name alone in a module, and as the file that a worklet loads for that name.
 */
export async function buildUnits(paths: string[], names: string[]): Promise<Map<string, string>> {
  const modules = await bundled(paths);
  // Two versions of the package can share a context, so the registry is named after its content.
  const hash = createHash("sha256").update([...names, ...modules].join());
  const registry = `bankroll-${hash.digest("hex").slice(0, 6)}`;
  const unitOf = (id: string): UnitCode => ({ kind: "unit", name: `${registry}.${id}` });

  const files = new Map<string, string>();
  for (const { id, text, needs } of chunksIn(await minified(modules, names, registry))) {
    const unit = unitOf(id);
    files.set(`unit-texts/${id}.js`, moduleFor({ ...unit, text }, needs));
    files.set(`unit-names/${id}.js`, moduleFor(unit, needs));
    files.set(`unit-files/${unit.name}.js`, scriptOf({ ...unit, text, needs: needs.map(unitOf) }));
  }
  return files;
}
