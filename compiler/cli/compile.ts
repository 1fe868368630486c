import { Option, type Command } from "commander";
import { compile, type CompileOptions, type CompileResult } from "../compile.ts";
import { writeOutput, type OutputChanges } from "../emit/write-output.ts";
import { addInputs, toReadOptions, type InputFlags } from "./input-options.ts";
import { numberBetween } from "./numbers.ts";
import { addSupplyOptions, pluginsFrom, type SupplyFlags } from "./supply-options.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

interface CompileFlags
  extends
    InputFlags,
    SupplyFlags,
    Pick<CompileOptions, "codec" | "bitrate" | "strict" | "fallback" | "workletFiles"> {
  out: string;
}

function summary(
  { report, files }: CompileResult,
  { written, removed }: OutputChanges,
  out: string,
): string {
  const count = (support: string): number =>
    report.events.filter((event) => event.support === support).length;
  const media = [...files].filter(([path]) => path.startsWith("media/"));
  const kilobytes = Math.round(media.reduce((total, [, bytes]) => total + bytes.length, 0) / 1000);
  return [
    `Compiled ${report.events.length} events to ${printable(out)}: ${count("full")} full, ${count("partial")} partial, ${count("none")} none`,
    `Media: ${media.length} files, ${kilobytes} kB`,
    `Files: ${written.length} written, ${removed.length} removed, ${files.size - written.length} unchanged`,
  ].join("\n");
}

async function run(inputs: string[], flags: CompileFlags, command: Command): Promise<void> {
  const { out, codec, bitrate, strict } = flags;
  if (bitrate && codec !== "opus") command.error("error: --bitrate needs --codec opus");
  const reporters = new Map<string, ReturnType<typeof progress>>();
  const result = await compile(inputs, {
    ...toReadOptions(flags),
    impulses: flags.impulse,
    plugins: pluginsFrom(out, flags.plugin),
    codec,
    bitrate,
    strict,
    fallback: flags.fallback,
    workletFiles: flags.workletFiles,
    onProgress(stage, done, total) {
      if (!reporters.has(stage)) reporters.set(stage, progress(stage));
      reporters.get(stage)!(done, total);
    },
  });
  printDiagnostics(result.diagnostics);
  console.log(summary(result, await writeOutput(out, result.files), out));
}

export function addCompileCommand(program: Command): void {
  const command = program
    .command("compile")
    .description("compile banks to typed TypeScript and standard media files")
    .requiredOption("--out <dir>", "the output folder: new, empty or written by an earlier compile")
    .addOption(
      new Option("--codec <name>", "opus re-encodes PCM and ADPCM media, with loss").choices([
        "lossless",
        "opus",
      ]),
    )
    .option("--bitrate <kbit/s>", "for --codec opus (default: 96)", numberBetween(6, 510))
    .addOption(
      new Option("--fallback <name>", "also write FLAC, for browsers without Ogg").choices([
        "flac",
      ]),
    )
    .option("--worklet-files", "also write the audio thread's code as files, for a strict CSP")
    .option("--strict", "make every warning an error");
  addInputs(addSupplyOptions(command)).action(run);
}
