// `--format js`: a title and the kernel as plain scripts, made as a plug-in would make a game's.
import { minify } from "terser";
import { markMedia, packCode, type MediaSource } from "../bundlers/packs.ts";
import { parameterNamesOf } from "../bundlers/parameter-names.ts";
import { shelvesOf } from "../bundlers/shelves.ts";
import { survivingMedia, survivingUnits } from "../bundlers/surviving.ts";
import { linkUnits, withFileNames } from "../bundlers/unit-files.ts";
import { FileMap } from "../cache/file-map.ts";
import type { CompileOptions, Emission, LoweredInput } from "../compile.ts";
import { decodersFor } from "../emit/decoders.ts";
import { surroundFile } from "../emit/surround-file.ts";
import { emit, type OutputFiles } from "../emit/index.ts";
import { asClassicScript, bundle } from "./bundle.ts";
import { declarationFiles, HEADER } from "./declarations.ts";

/** In ASCII, since a classic script is read in its page's encoding. */
async function minified(script: string): Promise<string> {
  const format = { ascii_only: true, comments: false };
  return (await minify(script, { module: true, ecma: 2020, compress: false, format })).code!;
}

/**
 * Every file of the output folder. The audio thread's code is in the scripts unless `workletFiles`
 * is set, so that no event waits for more than its media.
 */
export async function emitStandalone(
  { program, listed, diagnostics }: LoweredInput,
  { workletFiles = false, pack = true, onProgress }: CompileOptions,
): Promise<Emission> {
  const { files: generated, report } = emit(program, diagnostics, listed, { isOneScript: true });
  const shelves = shelvesOf(program);
  const source: MediaSource = {
    bytesOf: (name) => program.mediaFiles.get(name),
    shelfOf: (name) => shelves.get(name),
  };
  const modules: OutputFiles = new Map();
  for (const path of generated.keys()) {
    if (path.endsWith(".ts")) modules.set(path, markMedia(generated.get(path) as string, source));
  }

  onProgress?.("Linking scripts", 1, 2);
  const parameterNames = parameterNamesOf(program);
  const { script, pluginPaths } = await bundle(modules, {
    linksUnits: workletFiles,
    pack,
    parameterNames,
  });
  const small = await minified(script);
  const units = await linkUnits(workletFiles ? await survivingUnits([small]) : []);
  const media = survivingMedia([small], source.bytesOf);
  const { code, packs, packed } = packCode([withFileNames(small, units)], source, pack);
  const classic = await asClassicScript(code[0]);
  onProgress?.("Linking scripts", 2, 2);

  const files: OutputFiles = new FileMap();
  const assets = [
    ...packs,
    ...[...media].filter(([name]) => !packed.has(name)),
    ...(await decodersFor(media)),
    ...(workletFiles ? [] : [await surroundFile()]),
    ...[...units.values()].map(({ name, text }) => [`${name}.js`, text] as const),
  ];
  for (const [name, content] of assets) files.set(`media/${name}`, content);
  files.set("index.js", `${HEADER}\n${code[0]}\n`).set("global.js", `${HEADER}\n${classic}\n`);
  for (const [path, text] of await declarationFiles(program, listed)) files.set(path, text);
  for (const path of ["package.json", "report.json"]) files.set(path, generated.get(path)!);
  return {
    files,
    report,
    diagnostics,
    pluginPaths,
    parameterNames,
    silences: new Map(),
    shelves: new Map(),
  };
}
