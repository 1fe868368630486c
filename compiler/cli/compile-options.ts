import { Option, type Command } from "commander";
import type { CompileOptions } from "../compile.ts";
import { findConfig, loadProject, type Project } from "../config/project.ts";
import { channelsOption } from "./channels-option.ts";
import { addInputOptions, INPUT_HELP, toReadOptions, type InputFlags } from "./input-options.ts";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";
import { numberBetween } from "./numbers.ts";
import { addOverrideOptions, type OverrideFlags } from "./override-options.ts";
import { progress } from "./terminal.ts";

/** The values that commander parses from the options of `addCompileOptions`. */
export interface CompileFlags
  extends
    InputFlags,
    LevelFlags,
    OverrideFlags,
    Pick<
      CompileOptions,
      | "format"
      | "codec"
      | "channels"
      | "bitrate"
      | "strict"
      | "fallback"
      | "workletFiles"
      | "lookup"
      | "importExtension"
    > {
  config?: string;
  out?: string;
}

/** Adds `[input...]` and the options that say how a title is compiled. */
export function addCompileOptions(command: Command): Command {
  command
    .argument("[input...]", `${INPUT_HELP} (default: the titles of bankroll.config.ts)`)
    .option("--config <file>", "the config file; flags win over it")
    .addOption(
      new Option("--codec <name>", "what PCM and ADPCM media becomes (default: opus)").choices([
        "lossless",
        "opus",
      ]),
    )
    .option(
      "--bitrate <kbit/s>",
      "for opus (default: 64 for mono, 96 for stereo)",
      numberBetween(6, 510),
    )
    .addOption(
      new Option("--fallback <name>", "also write FLAC, for browsers without Ogg").choices([
        "flac",
      ]),
    )
    .addOption(channelsOption("keep this many channels of wider media"))
    .option("--strict", "make every warning an error");
  return addInputOptions(addOverrideOptions(addLevelOptions(command)));
}

function progressByStage(): CompileOptions["onProgress"] {
  const reporters = new Map<string, ReturnType<typeof progress>>();
  return (stage, done, total) => {
    if (done === 1 || !reporters.has(stage)) reporters.set(stage, progress(stage));
    reporters.get(stage)!(done, total);
  };
}

/** The titles that the command line names, or else those of the config file. */
export async function projectOf(
  inputs: string[],
  flags: CompileFlags,
  command: Command,
): Promise<Project> {
  const { config, out, codec, bitrate, strict, fallback, workletFiles, lookup } = flags;
  if (!config && !inputs.length && !findConfig("."))
    command.error("error: name an input, or write a bankroll.config.ts");
  if (!config && inputs.length) {
    if (!out) command.error("error: required option '--out <dir>' not specified");
    if (bitrate && codec === "lossless") command.error("error: --bitrate needs --codec opus");
  }
  const given = {
    ...toReadOptions(flags),
    config,
    out,
    codec,
    bitrate,
    channels: flags.channels,
    strict,
    fallback,
    workletFiles,
    lookup,
    input: inputs.length ? inputs : undefined,
    format: flags.format,
    importExtension: flags.importExtension,
    impulses: flags.impulse,
    plugins: flags.plugin,
    warnings: flags.warning,
  };
  const project = await loadProject(given, ".");
  for (const { options } of project.titles) options.onProgress = progressByStage();
  return project;
}
