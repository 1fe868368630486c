import { basename, dirname, resolve } from "node:path";
import { Option, type Command } from "commander";
import { serveSite, type SiteServer } from "../audition/server.ts";
import type { Site } from "../audition/site.ts";
import { lowerInput, type CompileOptions } from "../compile.ts";
import { writeOutput } from "../emit/write-output.ts";
import { InputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Reuse } from "../reuse.ts";
import { loadPlugins } from "../supplied/load-plugins.ts";
import { addInputs, toReadOptions, type InputFlags } from "./input-options.ts";
import { numberBetween } from "./numbers.ts";
import { addSupplyOptions, type SupplyFlags } from "./supply-options.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

const DEFAULT_PORT = 4747;
/** Folders whose names say nothing of the title. */
const GENERIC_FOLDER = /^(banks|(generated)?soundbanks|web|windows|mac|linux)$/i;

interface AuditionFlags extends InputFlags, SupplyFlags, Pick<CompileOptions, "fallback"> {
  out?: string;
  port: number;
}

interface Built {
  site: Site;
  diagnostics: Diagnostic[];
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
  const { watchInputs } = await import("../plugin/watch.ts");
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
    printDiagnostics(built.diagnostics);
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

async function audition(inputs: string[], flags: AuditionFlags): Promise<void> {
  const { out, port, fallback } = flags;
  const { buildSite } = await import("../audition/site.ts");
  const { plugins } = await loadPlugins(flags.plugin);
  const report = progress("Converting media");
  const options: CompileOptions = {
    ...toReadOptions(flags),
    impulses: flags.impulse,
    plugins,
    fallback,
    onProgress: (_, done, total) => report(done, total),
  };
  async function build(reuse?: Reuse): Promise<Built> {
    const lowered = await lowerInput(inputs, options, reuse);
    const site = await buildSite(lowered, { name: titleName(resolve(inputs[0])), live: !out });
    reuse?.age();
    return { site, diagnostics: lowered.diagnostics, inputPaths: lowered.inputPaths };
  }

  if (!out) return serve(inputs, options, port, build);
  const { site, diagnostics } = await build();
  printDiagnostics(diagnostics);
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
    )
    .addOption(
      new Option("--fallback <name>", "also offer FLAC, for browsers without Ogg").choices([
        "flac",
      ]),
    );
  addInputs(addSupplyOptions(command)).action(audition);
}
