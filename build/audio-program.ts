import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { build, type Plugin } from "esbuild";
import { Program, type StoredProgram, type Vocabulary } from "../compiler/linking/program.ts";
import { renamed, spellingsIn } from "../compiler/linking/rename.ts";
import { spanOf, type Node } from "../compiler/linking/syntax.ts";
import { assemble, simdBytes } from "./assemble.ts";
import { unitSource } from "./units.ts";

const simd: Plugin = {
  name: "simd",
  setup({ onLoad }) {
    onLoad({ filter: /\.simd\.ts$/ }, async ({ path }) => ({
      contents: (await simdBytes.load(path))!,
    }));
    onLoad({ filter: /\.wat$/ }, ({ path }) => ({
      contents: assemble.transform(readFileSync(path, "utf8"), path)!,
    }));
  },
};

const SETTINGS = { format: "esm", target: "es2022", write: false, logLevel: "error" } as const;

/** A module that exports all that the units do, each as `<the unit's ID>.<name>`. */
async function entryFor(paths: string[]): Promise<string> {
  const entryPoints = paths.map((path) => ({
    in: unitSource(path),
    out: path.replaceAll("/", "-"),
  }));
  const { metafile } = await build({ ...SETTINGS, entryPoints, outdir: ".", metafile: true });
  const lines = entryPoints.map(({ in: source, out: id }) => {
    const names = metafile.outputs[`${id}.js`].exports.map((name) => `${name} as "${id}.${name}"`);
    return `export { ${names} } from ${JSON.stringify(`./${relative(".", source)}`)};`;
  });
  return lines.join("\n");
}

/**
 * Makes each `#member` a plain one, so that a method in another file can reach it. Its name gains the
 * numbers of its class and of the class from which that descends.
 */
function withPlainMembers(program: Program): { code: string; names: string[] } {
  const names = new Set<string>();
  const rootOf = (node: Node): Node => {
    const base = program.valueOf(Object(node).superClass?.name);
    return base ? rootOf(base) : node;
  };
  const code = renamed(program.code, spellingsIn(program.code), ({ name, key, within }) => {
    if (key.type !== "PrivateIdentifier") return undefined;
    const plain = `${name}$${spanOf(within!).start}$${spanOf(rootOf(within!)).start}`;
    names.add(plain);
    return plain;
  });
  return { code, names: [...names] };
}

/**
 * All of the audio thread's code in one scope, from which a bundler plug-in links a game's. It is
 * esbuild that joins it, since esbuild gives no local the name of something at the top level.
 */
export async function audioProgram(paths: string[], known: Vocabulary): Promise<StoredProgram> {
  const { outputFiles } = await build({
    ...SETTINGS,
    stdin: { contents: await entryFor(paths.filter((path) => path !== "engine")), resolveDir: "." },
    bundle: true,
    plugins: [simd],
  });
  const { code, names } = withPlainMembers(new Program({ ...known, code: outputFiles[0].text }));
  return { code, ...known, privateNames: [...known.privateNames, ...names] };
}
