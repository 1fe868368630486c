import { basename, dirname, resolve } from "node:path";
import { Option, type Command } from "commander";
import { serveSite, type SiteServer } from "../audition/server.ts";
import type { Site } from "../audition/site.ts";
import { lowerInput, type CompileOptions } from "../compile.ts";
import { writeOutput } from "../emit/write-output.ts";
import { InputError, type Diagnostic } from "../model/diagnostics.ts";
import { reuseFromDisk, type Reuse } from "../reuse.ts";
import { loadPlugins } from "../overrides/load-plugins.ts";
import { isPath } from "../overrides/plugin-mappings.ts";
import { addCompileOptions, projectOf, type CompileFlags } from "./compile-options.ts";
import { numberBetween } from "./numbers.ts";
import { summarised } from "./summary.ts";
import { printable, printDiagnostics, type Line } from "./terminal.ts";

const DEFAULT_PORT = 4747;
/** Folders whose names say nothing of the title. */
const GENERIC_FOLDER = /^(banks|(generated)?soundbanks|web|windows|mac|linux)$/i;

interface AuditionFlags extends CompileFlags {
  port: number;
}

interface Built {
  site: Site;
  summary: Line[];
  inputPaths: string[];
}

function titleName(path: string): string {
  return GENERIC_FOLDER.test(basename(path)) ? titleName(dirname(path)) : basename(path);
}

/** Follows the banks until the process is ended. Only the first failure ends it. */
async function serve(
  inputs: string[],
  options: CompileOptions,
  port: number,
  build: (reuse: Reuse) => Promise<Built>,
): Promise<void> {
  const { watchInputs } = await import("../bundlers/watch.ts");
  let server: SiteServer | undefined;
  let failure: Diagnostic[] = [];
  function onError(diagnostics: Diagnostic[]): void {
    failure = diagnostics;
    if (!server) return;
    printDiagnostics(diagnostics);
    const messages = diagnostics.map(({ message }) => message);
    server.warn(["The banks cannot be read, so this is their last good version.", ...messages]);
  }

  const watcher = await watchInputs(inputs, { ...options, onError }, build, async (built) => {
    printDiagnostics(built.summary);
    if (server) {
      server.publish(built.site);
      return console.log("The banks changed, and the page has followed.");
    }
    server = await serveSite(built.site, port);
    console.log(
      `Audition at ${server.url}\nIt follows changes to the banks. Press Ctrl+C to stop.`,
    );
  });
  if (server) return;
  await watcher.close();
  throw new InputError(failure);
}

/** The title that the command line names, or else the first of the config file. */
async function chosenTitle(
  named: string[],
  flags: AuditionFlags,
  command: Command,
): Promise<{ inputs: string[]; options: CompileOptions }> {
  // `--out` is the site's. No generated code is written, so its folder only anchors plug-ins' paths.
  const out = named.length ? "." : undefined;
  const [title, ...others] = (await projectOf(named, { ...flags, out }, command)).titles;
  if (others.length) console.error("This is the config's first title. Name an input for another.");
  const mappings = Object.entries(title.options.plugins ?? {}).map(([id, mapping]) => [
    id,
    isPath(mapping.from) ? { ...mapping, from: resolve(title.out, mapping.from) } : mapping,
  ]);
  const { plugins } = await loadPlugins(Object.fromEntries(mappings));
  return { inputs: title.inputs, options: { ...title.options, plugins } };
}

async function audition(named: string[], flags: AuditionFlags, command: Command): Promise<void> {
  const { out, port } = flags;
  const { inputs, options } = await chosenTitle(named, flags, command);
  const { buildSite } = await import("../audition/site.ts");
  async function build(reuse?: Reuse): Promise<Built> {
    const lowered = await lowerInput(inputs, options, reuse);
    const site = await buildSite(lowered, { name: titleName(resolve(inputs[0])), live: !out });
    reuse?.age();
    return {
      site,
      summary: summarised(lowered.diagnostics, lowered.program.losses),
      inputPaths: lowered.inputPaths,
    };
  }

  if (!out) return serve(inputs, options, port, build);
  const { site, summary } = await build(reuseFromDisk());
  printDiagnostics(summary);
  await writeOutput(out, site.files);
  console.log(
    `Wrote the audition page to ${printable(out)}. Serve it over https or from localhost.`,
  );
}

export function addAuditionCommand(program: Command): void {
  const command = program
    .command("audition")
    .description("serve a page on which to play a title and see why it sounds as it does")
    .option("--out <dir>", "write the page as a static site, and exit")
    .addOption(
      new Option("--port <n>", "the port on localhost; 0 is any free one")
        .argParser(numberBetween(0, 65_535, true))
        .default(DEFAULT_PORT)
        .conflicts("out"),
    );
  addCompileOptions(command).action(audition);
}
