import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Option, type Command } from "commander";
import { compileWith, type CompileResult } from "../compile.ts";
import { currentProject } from "../config/current-project.ts";
import type { Project, ProjectTitle } from "../config/project.ts";
import type { Report } from "../emit/report.ts";
import { writeOutput, type OutputChanges } from "../emit/write-output.ts";
import { inputError, type Diagnostic } from "../model/diagnostics.ts";
import { regenerate } from "../bundlers/regenerate.ts";
import type { TitleWatcher } from "../bundlers/watch.ts";
import { reuseFromDisk } from "../reuse.ts";
import { addCompileOptions, projectOf, type CompileFlags } from "./compile-options.ts";
import { summarised } from "./summary.ts";
import { printable, printDiagnostics } from "./terminal.ts";

interface Flags extends CompileFlags {
  watch?: boolean;
  check?: boolean;
  verbose?: boolean;
}

/** How many stale files an error lists. */
const FILES_LISTED = 10;
const CONFIG_POLL_MILLISECONDS = 500;

function shown(out: string): string {
  const path = relative("", out) || ".";
  return path.startsWith("..") ? out : path;
}

function supportCounts({ events }: Report): string {
  const partial = events.filter(({ support }) => support === "partial");
  const counts = {
    full: events.filter(({ support }) => support === "full").length,
    "losing an effect or setting": partial.filter(({ loses }) => loses === "effect").length,
    "losing a sound": partial.filter(({ loses }) => loses === "sound").length,
    silent: events.filter(({ support }) => support === "none").length,
  };
  return Object.entries(counts)
    .filter(([label, count]) => count > 0 || label === "full")
    .map(([label, count]) => `${count} ${label}`)
    .join(", ");
}

function summary(
  { report, files }: CompileResult,
  { written, removed }: OutputChanges,
  out: string,
): string {
  const media = [...files.keys()].filter(
    (path) => path.startsWith("media/") && !path.endsWith(".js"),
  );
  const kilobytes = Math.round(
    media.reduce((total, path) => total + files.get(path)!.length, 0) / 1000,
  );
  return [
    `Compiled ${report.events.length} ${report.events.length === 1 ? "event" : "events"} to ${printable(shown(out))}: ${supportCounts(report)}`,
    `Media: ${media.length} files, ${kilobytes} kB`,
    `Files: ${written.length} written, ${removed.length} removed, ${files.size - written.length} unchanged`,
  ].join("\n");
}

/** It comes last, where it is seen. */
function printCauses(
  diagnostics: Diagnostic[],
  { causes }: Report,
  out: string,
  verbose = false,
): void {
  const lines = summarised(diagnostics, causes);
  printDiagnostics(lines);
  if (verbose || lines.length === diagnostics.length) return;
  const report = printable(join(shown(out), "report.json"));
  console.error(`All ${diagnostics.length} cases are in ${report}, and --verbose prints them.`);
}

async function compileOnce(
  { inputs, out, options }: ProjectTitle,
  { check = false, verbose }: Flags,
): Promise<void> {
  // A check writes nothing, not even to the cache.
  const result = await compileWith(check ? undefined : reuseFromDisk(), inputs, options);
  if (verbose) printDiagnostics(result.diagnostics);
  const changes = await writeOutput(out, result.files, check);
  if (!check) console.log(summary(result, changes, out));
  printCauses(result.diagnostics, result.report, out, verbose);
  if (!check) return;

  const stale = [...changes.written, ...changes.removed];
  if (!stale.length) return console.log(`${printable(shown(out))} is up to date`);
  const more = stale.length > FILES_LISTED ? ` and ${stale.length - FILES_LISTED} more` : "";
  const cause = `is stale. These differ: ${stale.slice(0, FILES_LISTED).join(", ")}${more}.`;
  throw inputError("ERR_STALE_OUTPUT", shown(out), cause);
}

async function follow({ titles }: Project, { verbose }: Flags): Promise<TitleWatcher[]> {
  const watchers = [];
  const outputs = titles.map(({ out }) => out);
  for (const title of titles) {
    const watcher = await regenerate(title, outputs, {
      onWritten({ result, previous, changes, fresh, lines }) {
        if (verbose) printDiagnostics(fresh);
        if (!previous) console.log(summary(result, changes, title.out));
        else for (const line of lines) console.log(printable(line));
        printCauses(fresh, result.report, title.out, verbose);
      },
      onError: printDiagnostics,
    });
    watchers.push(watcher);
  }
  console.error("Watching for changes. Press Ctrl+C to stop.");
  return watchers;
}

/** Runs until the process is ended, and starts afresh whenever the config changes. */
async function watch(current: () => Promise<Project>, flags: Flags): Promise<never> {
  for (;;) {
    const project = await current();
    const watchers = await follow(project, flags);
    while ((await current()) === project) await setTimeout(CONFIG_POLL_MILLISECONDS);
    for (const watcher of watchers) await watcher.close();
  }
}

async function run(inputs: string[], flags: Flags, command: Command): Promise<void> {
  const load = (): Promise<Project> => projectOf(inputs, flags, command);
  if (flags.watch) return watch(currentProject(load, printDiagnostics), flags);
  for (const title of (await load()).titles) await compileOnce(title, flags);
}

export function addCompileCommand(program: Command): void {
  const command = program
    .command("compile")
    .description("compile banks to typed TypeScript and standard media files")
    .option("--out <dir>", "the output folder: new, empty or written by an earlier compile")
    .addOption(
      new Option("--format <name>", "js needs no bundler or package (default: ts)").choices([
        "ts",
        "js",
      ]),
    )
    .option("--watch", "compile again whenever the input changes")
    .option("--verbose", "print every warning, and not only a line for each cause")
    .addOption(
      new Option("--check", "write nothing, and exit 1 if the output is stale").conflicts("watch"),
    )
    .option(
      "--lookup <name>",
      "limit names.ts, or the scripts of js, to this name or * pattern (repeatable)",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .addOption(
      new Option("--import-extension <name>", "none leaves .js off generated imports").choices([
        "js",
        "none",
      ]),
    )
    .option("--worklet-files", "also write the audio thread's code as files, for a strict CSP");
  addCompileOptions(command).action(run);
}
