import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { xiphTerms } from "./decoder-notices.ts";

/** Packages that install many megabytes for one small file's worth, which therefore ships alone. */
const LIBRARIES = [
  { name: "flac-encoder", from: "@audio/encode-flac", exports: "default" },
  { name: "lock-file", from: "@rushstack/node-core-library/lib/LockFile", exports: "LockFile" },
  { name: "zod", from: "zod", exports: "z" },
];

/** What their CommonJS expects to find. */
const PRELUDE = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);
const __dirname = ".";`;

/** How the built package imports a library, if it holds it. */
export function libraryPath(id: string): string | undefined {
  const library = LIBRARIES.find(({ from }) => from === id);
  return library && `#library/${library.name}`;
}

function licenceOf(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence to ship with it.`);
  return `${folder.replace(/.*node_modules\//, "")}:\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
}

export async function buildLibraries(): Promise<void> {
  const packages = new Set<string>();
  for (const { name, from, exports } of LIBRARIES) {
    const { metafile } = await build({
      stdin: { contents: `export { ${exports} } from "${from}";`, resolveDir: "." },
      outfile: `dist/libraries/${name}.js`,
      bundle: true,
      format: "esm",
      platform: "node",
      minifyWhitespace: true,
      banner: { js: `// See LICENSES.txt.\n${PRELUDE}` },
      metafile: true,
      logLevel: "error",
    });
    for (const path of Object.keys(metafile.inputs)) {
      const folder = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path);
      if (folder) packages.add(folder[0]);
    }
  }
  const flac = `libFLAC:\n\nCopyright Josh Coalson and the Xiph.Org Foundation.\n\n${xiphTerms()}`;
  const licences = [...[...packages].sort().map(licenceOf), flac];
  writeFileSync("dist/libraries/LICENSES.txt", licences.join("\n\n"));
}
