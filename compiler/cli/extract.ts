import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { blameOutput } from "../emit/disk.ts";
import { InputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Media } from "../model/media.ts";
import { readTitle } from "../read/index.ts";
import { annotateWav } from "../read/media/wav-annotations.ts";
import { asWarnings } from "../warning-levels.ts";
import { addInputs, toReadOptions, type InputFlags } from "./input-options.ts";
import { checkResultPaths, writeResult } from "./result-files.ts";
import { summarised } from "./summary.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

/** A language's name is the user's text, so anything that a path would obey is percent-encoded. */
function folderName(language: string): string {
  return language.replace(
    /[\p{Cc}%<>:"/\\|?*]|^\.|[. ]$/gu,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

function pathOf({ id, language }: Media, out: string): string {
  return join(out, language === undefined ? "" : folderName(language), `${id}.wav`);
}

async function extract(
  inputs: string[],
  flags: InputFlags & { out: string; force?: boolean },
): Promise<void> {
  const { title, diagnostics, inputPaths } = await readTitle(inputs, toReadOptions(flags));
  printDiagnostics(summarised(asWarnings(diagnostics)));
  const all = [...title.media.values()].flat();
  const paths = all.map((media) => pathOf(media, flags.out));
  checkResultPaths(paths, inputPaths, flags.force);
  await mkdir(flags.out, { recursive: true }).catch((error) => blameOutput(flags.out, error));
  const report = progress("Extracting media");
  const corrupt: Diagnostic[] = [];
  for (const [index, { audio }] of all.entries()) {
    const samples = await audio.decode().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      corrupt.push(...error.diagnostics);
    });
    if (samples) await writeResult(paths[index], annotateWav(encodeFloatWav(samples), audio.shape));
    report(index + 1, all.length);
  }
  process.stdout.write(
    `Extracted ${all.length - corrupt.length} media to ${printable(flags.out)}\n`,
  );
  if (corrupt.length > 0) throw new InputError(corrupt);
}

export function addExtractCommand(program: Command): void {
  addInputs(program.command("extract"))
    .description(
      "decode every whole piece of media to a 32-bit float WAV file, with its loop and markers",
    )
    .requiredOption("--out <folder>", "where to write <media id>.wav")
    .option("--force", "replace files that Bankroll did not write, but never an input")
    .action(extract);
}
