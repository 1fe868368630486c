import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { InputError, inputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Media } from "../model/media.ts";
import { readTitle } from "../read/index.ts";
import { addInputs, toReadOptions, type InputFlags } from "./input-options.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

/** A language's name is the user's text, so anything that a path would obey is percent-encoded. */
function folderName(language: string): string {
  return language.replace(
    /[\p{Cc}%<>:"/\\|?*]|^\.|[. ]$/gu,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

async function writeMedia({ id, language, audio }: Media, out: string): Promise<void> {
  const bytes = encodeFloatWav(await audio.decode());
  const path = join(out, language === undefined ? "" : folderName(language), `${id}.wav`);
  // Renaming leaves no half-written file after a kill, and never writes through a link.
  const partial = `${path}.partial`;
  await mkdir(dirname(path), { recursive: true });
  await rm(partial, { force: true });
  await writeFile(partial, bytes);
  await rename(partial, path);
}

async function extract(inputs: string[], flags: InputFlags & { out: string }): Promise<void> {
  const { title, diagnostics } = await readTitle(inputs, toReadOptions(flags));
  printDiagnostics(diagnostics);
  const all = [...title.media.values()].flat();
  const report = progress("Extracting media");
  const corrupt: Diagnostic[] = [];
  try {
    await mkdir(flags.out, { recursive: true });
    for (const [index, media] of all.entries()) {
      await writeMedia(media, flags.out).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        corrupt.push(...error.diagnostics);
      });
      report(index + 1, all.length);
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw inputError("ERR_OUTPUT_WRITE", flags.out, `cannot be written (${error.message})`);
  }
  process.stdout.write(
    `Extracted ${all.length - corrupt.length} media to ${printable(flags.out)}\n`,
  );
  if (corrupt.length > 0) throw new InputError(corrupt);
}

export function addExtractCommand(program: Command): void {
  addInputs(program.command("extract"))
    .description("decode every whole piece of media to a 32-bit float WAV file")
    .requiredOption("--out <folder>", "where to write <media id>.wav")
    .action(extract);
}
