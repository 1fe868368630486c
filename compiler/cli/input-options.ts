import { readdirSync, statSync } from "node:fs";
import type { Command } from "commander";
import type { ReadOptions } from "../read/index.ts";

/** The values that commander parses from the options of `addInputOptions`. */
export interface InputFlags {
  platform?: string;
  language?: string[];
  names?: string[];
  project?: string;
}

export const INPUT_HELP =
  "a folder of banks, .bnk or .pck files, a .wproj, a .zip of them, or JSON libraries";

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())];
}

/** Adds the options that every command which reads a title shares. */
export function addInputOptions(command: Command): Command {
  return command
    .option("--platform <name>", "the platform to read, where the input holds several")
    .option(
      "--language <names>",
      "read only these languages; the first is the default",
      collectList,
    )
    .option("--names <file>", "a word list, one name a line, matched by hash (repeatable)", collect)
    .option("--project <path>", "the Wwise project, for paths, notes, ranges and missing media");
}

/** Adds `<input...>` and the shared options. */
export function addInputs(command: Command): Command {
  return addInputOptions(command.argument("<input...>", INPUT_HELP));
}

export function toReadOptions(flags: InputFlags): ReadOptions {
  const { platform, language: languages, names, project } = flags;
  return { platform, languages, names, project };
}

/** A folder of other things, such as a game's `music`, must not hide the event of that name. */
function holdsInput(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return !!stats;
  const names = readdirSync(path, { recursive: true, encoding: "utf8" });
  return names.some((name) =>
    /\.(bnk|pck|zip|wem|wproj|wwu)$|SoundbanksInfo\.\w+$|Wwise_IDs\.h$/i.test(name),
  );
}

/** Of `<input...> [event...]`, the first is an input, and so is any other that looks like one. */
export function splitInputs([first, ...rest]: string[]): { inputs: string[]; events: string[] } {
  const isInput = (operand: string): boolean =>
    /[\\/]$|\.(bnk|pck|zip|wem|json|gz)$/i.test(operand) || holdsInput(operand);
  return {
    inputs: [first, ...rest.filter(isInput)],
    events: rest.filter((operand) => !isInput(operand)),
  };
}
