import { readTitle } from "../../compiler/read/index.ts";
import { stageTitle } from "../../compiler/render/stage.ts";
import { writeTitle } from "./bank-writer/index.ts";
import { convert, decodedOnce } from "./remembered-media.ts";
import { rig } from "./rig.ts";

export const inputOf = (files: Record<string, Uint8Array>) =>
  Object.entries(files).map(([path, bytes]) => ({ path, bytes }));

/** Reads, compiles and loads a title: its namespaces, its report and a way to start engines. */
export async function staged(inputs: Parameters<typeof readTitle>[0], options = {}, reading = {}) {
  const { title } = await readTitle(inputs, reading);
  const { program, files, exports } = await stageTitle(title, { convert, ...options });
  return {
    ...(exports as typeof exports & Record<string, any>),
    program,
    files,
    /** All generated modules as one text. */
    code: [...files].flatMap(([path, text]) => (path.endsWith(".ts") ? [text] : [])).join("\n"),
    reportOf: (name: string) => program.events.find((event) => event.name === name)!,
    start: (settings = {}) =>
      rig({ media: (file) => decodedOnce(file, program.mediaFiles.get(file)!), ...settings }),
  };
}

/** Takes a title the whole way: bank bytes, model, generated code, records. */
export const compiled = (spec: Parameters<typeof writeTitle>[0], options = {}) =>
  staged(inputOf(writeTitle(spec)), options);
