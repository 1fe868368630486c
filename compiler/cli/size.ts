import { relative } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { lowerInput } from "../compile.ts";
import { diagnostic, InputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Size } from "../size/measure.ts";
import { sizeTable } from "../size/table.ts";
import { reuseFromDisk } from "../reuse.ts";
import { addCompileOptions, projectOf, type CompileFlags } from "./compile-options.ts";
import { splitInputs } from "./input-options.ts";
import { summarised } from "./summary.ts";
import { printDiagnostics, progress } from "./terminal.ts";

interface SizeFlags extends CompileFlags {
  event?: string[];
  json?: boolean;
  budget?: Partial<Size>;
}

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, g: 1e9 };
const MEASURES = { code: "bytes of gzipped code", media: "bytes of media", files: "media files" };

function collectBudget(text: string, earlier: Partial<Size> = {}): Partial<Size> {
  const limits = text.split(",").map((part) => {
    const form = /^(?:(code|media|files)=)?(\d+(?:\.\d+)?) ?([kmg]?)b?$/;
    const [, key = "code", digits, prefix] = form.exec(part.trim().toLowerCase()) ?? [];
    if (!digits)
      throw new InvalidArgumentError("Give it as 30kB, or code=30kB,media=5MB,files=900.");
    return [key, Math.round(Number(digits) * (MULTIPLES[prefix] ?? 1))];
  });
  return { ...earlier, ...Object.fromEntries(limits) };
}

function overruns(total: Size, budget: Partial<Size>, title: string): Diagnostic[] {
  return (Object.entries(budget) as [keyof Size, number][])
    .filter(([key, limit]) => total[key] > limit)
    .map(([key, limit]) =>
      diagnostic(
        "ERR_OVER_BUDGET",
        `${title}: ${total[key]} ${MEASURES[key]} is over the budget of ${limit}.`,
      ),
    );
}

async function size(operands: string[], flags: SizeFlags, command: Command): Promise<void> {
  const { inputs, events } = operands.length ? splitInputs(operands) : { inputs: [], events: [] };
  const names = [...events, ...(flags.event ?? [])];
  // Nothing is written, so any folder will do for a title that the command line names.
  const { titles, pack } = await projectOf(
    inputs,
    inputs.length ? { ...flags, out: "." } : flags,
    command,
  );
  const [{ measureTitle }, { findNamed }] = await Promise.all([
    import("../size/measure.ts"),
    import("../render/script.ts"),
  ]);
  if (names.length && titles.length > 1)
    command.error("error: the config has several titles; name the input that has these events");

  const sizes = [];
  const errors = [];
  for (const title of titles) {
    const { program, diagnostics } = await lowerInput(title.inputs, title.options, reuseFromDisk());
    printDiagnostics(summarised(diagnostics, program.losses));
    const chosen = new Set(names.map((name) => findNamed(program.events, name, "event")[0]));
    const measured = names.length ? [...chosen] : program.events;
    const result = await measureTitle(program, measured, pack, progress("Linking"));
    const input = inputs[0] ?? relative("", title.inputs[0]);
    if (!flags.json) console.log(`${titles.length > 1 ? `\n${input}\n` : ""}${sizeTable(result)}`);
    sizes.push({ input, ...result });
    errors.push(...overruns(result.total, flags.budget ?? {}, input));
  }
  if (flags.json) console.log(JSON.stringify(sizes.length > 1 ? sizes : sizes[0], null, 2));
  if (errors.length) throw new InputError(errors);
}

export function addSizeCommand(program: Command): void {
  const command = program
    .command("size")
    .description("show the code and media that each event and unit adds to a game")
    .usage("[options] [input...] [event...]")
    .option(
      "--event <name>",
      "measure only this event (repeatable)",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option("--json", "print the sizes as JSON")
    .option(
      "--budget <limits>",
      "exit 1 if the total is over: 30kB of code, or code=30kB,media=5MB,files=900",
      collectBudget,
    );
  addCompileOptions(command).action(size);
}
