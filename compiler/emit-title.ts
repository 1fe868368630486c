import { parameterNamesOf } from "./bundlers/parameter-names.ts";
import { shelvesOf } from "./bundlers/shelves.ts";
import { silencesOf } from "./bundlers/silent-events.ts";
import type { CompileOptions, Emission, LoweredInput } from "./compile.ts";
import { decodersFor } from "./emit/decoders.ts";
import { formatModule, type FormattedStatements } from "./emit/format.ts";
import { emit } from "./emit/index.ts";
import { surroundFile } from "./emit/surround-file.ts";
import { workletFiles } from "./emit/worklet-files.ts";

/** Every file of the output folder. This module is slow to load, for ts-morph and Prettier. */
export async function emitTitle(
  { program, listed, diagnostics }: LoweredInput,
  options: CompileOptions,
  known?: FormattedStatements,
): Promise<Emission> {
  const { files, report } = emit(program, diagnostics, listed, options);
  const modules = [...files.keys()].filter((path) => path.endsWith(".ts"));
  for (const [index, path] of modules.entries()) {
    files.set(path, await formatModule(files.get(path) as string, known));
    options.onProgress?.("Formatting modules", index + 1, modules.length);
  }
  // A page that forbids Blob scripts loads a decoder as it does the units.
  const folders = options.workletFiles ? ["media", "worklet"] : ["media"];
  for (const [name, bytes] of [...(await decodersFor(program.mediaFiles)), await surroundFile()]) {
    for (const folder of folders) files.set(`${folder}/${name}`, bytes);
  }
  if (options.workletFiles) for (const [path, text] of await workletFiles()) files.set(path, text);
  const silences = silencesOf(program, options);
  const parameterNames = parameterNamesOf(program);
  return { files, report, diagnostics, silences, parameterNames, shelves: shelvesOf(program) };
}
