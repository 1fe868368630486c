import { CHANNEL_COUNTS, type SpeakerLayout } from "../runtime-kernel/link/speakers.ts";
import type { Shelf } from "./bundlers/shelves.ts";
import type { Silences } from "./bundlers/silent-events.ts";
import type { OutputFiles } from "./emit/index.ts";
import type { Report } from "./emit/report.ts";
import type { Listed } from "./lower/program/listed.ts";
import type { Program } from "./lower/program/program.ts";
import type { Diagnostic } from "./model/diagnostics.ts";
import type { Title } from "./model/title.ts";
import { readTitle, type Input, type ReadOptions } from "./read/index.ts";
import type { Reuse } from "./reuse.ts";
import { applyOverrides, type OverrideOptions } from "./overrides/index.ts";
import { stillLacking } from "./overrides/still-lacking.ts";
import { applyLevels, type LevelOptions } from "./warning-levels.ts";

export interface CompileOptions extends ReadOptions, OverrideOptions, LevelOptions {
  /** "ts", the default, is for a bundler. "js" is plain scripts that need no bundler or package. */
  format?: "ts" | "js";
  /** "opus", the default, re-encodes PCM and ADPCM media with loss. "lossless" makes it FLAC. */
  codec?: "lossless" | "opus";
  /** For "opus", in kbit/s: by default 64 for mono and 96 for stereo. */
  bitrate?: number;
  /** Keeps up to this many channels of wider media, which "stereo", the default, mixes down. */
  channels?: SpeakerLayout;
  /** Also writes each Ogg file as FLAC, which a browser without Ogg takes in place of a decoder. */
  fallback?: "flac";
  /** Also writes the audio thread's code to `worklet/`, for the `bankroll-files` condition. */
  workletFiles?: boolean;
  /** For "js": false writes each media file alone, and not in packs. */
  pack?: boolean;
  /** Limits `names.ts`, or the scripts of "js", to these names. `*` stands for any text. */
  lookup?: string[];
  /** "none" leaves `.js` off the generated imports, for tools that do not take it to mean `.ts`. */
  importExtension?: "js" | "none";
  onProgress?: (stage: string, done: number, total: number) => void;
}

export interface CompileResult {
  files: OutputFiles;
  report: Report;
  diagnostics: Diagnostic[];
  /** The files on disk that were read. */
  inputPaths: string[];
}

/** A result, with what a bundler's plug-in needs beside it. */
export interface Compiled extends CompileResult {
  silences: Silences;
  /** By ID, for the warnings of a development build. */
  parameterNames: Record<number, string>;
  shelves: Map<string, Shelf>;
  /** The files of the game's own plug-ins, where those are linked into the output. */
  pluginPaths?: string[];
}

/** All of a compile that follows from the title and the options. */
export type Emission = Omit<Compiled, "inputPaths">;

interface ReadInput extends Pick<CompileResult, "diagnostics" | "inputPaths"> {
  title: Title;
}

export interface LoweredInput extends ReadInput {
  program: Program;
  listed: Listed;
}

async function readInput(
  input: Input | Input[],
  options: CompileOptions,
  reuse?: Reuse,
): Promise<ReadInput> {
  const { title, inputPaths, diagnostics } = await readTitle(
    [input].flat(),
    options,
    reuse?.originals,
  );
  const overrides = await applyOverrides(title, options);
  return {
    title,
    diagnostics: [...diagnostics, ...overrides.diagnostics],
    inputPaths: [...inputPaths, ...overrides.paths],
  };
}

async function lowerRead(
  read: ReadInput,
  options: CompileOptions,
  reuse?: Reuse,
): Promise<LoweredInput> {
  const { onProgress, codec, bitrate } = options;
  const { title } = read;
  // A result from the cache needs none of this code.
  const [{ lower }, { listNames }, workers] = await Promise.all([
    import("./lower/index.ts"),
    import("./lower/program/listed.ts"),
    import("./workers/index.ts"),
  ]);
  workers.shareAmongCores(title);
  reuse?.applyTo(title);
  const program = await lower(title, {
    conversion: {
      opus: codec === "lossless" ? undefined : { bitrate: bitrate && bitrate * 1000 },
      flac: options.fallback === "flac",
    },
    channels: CHANNEL_COUNTS[options.channels ?? "stereo"],
    concurrency: workers.JOBS_AT_ONCE,
    onProgress: (done, total) => onProgress?.("Converting media", done, total),
  });
  await workers.releaseThreads();
  const listed = listNames(program, options.lookup);
  const ofInput = stillLacking(read.diagnostics, title, program.missingMedia);
  const all = [...ofInput, ...program.diagnostics, ...listed.diagnostics];
  return { ...read, program, listed, diagnostics: applyLevels(all, options) };
}

/** All of a compile that comes before emitting. */
export async function lowerInput(
  input: Input | Input[],
  options: CompileOptions,
  reuse?: Reuse,
): Promise<LoweredInput> {
  return lowerRead(await readInput(input, options, reuse), options, reuse);
}

/**
 * A compile that does only what `reuse` does not remember. The input is always read, so nothing
 * rests on a guess at which files matter: what follows sees only the title and the options.
 */
export async function compileWith(
  reuse: Reuse | undefined,
  input: Input | Input[],
  options: CompileOptions,
): Promise<Compiled> {
  const read = await readInput(input, options, reuse);
  async function make(): Promise<Emission> {
    const lowered = await lowerRead(read, options, reuse);
    if (options.format === "js") {
      return (await import("./standalone/index.ts")).emitStandalone(lowered, options);
    }
    const { emitTitle } = await import("./emit-title.ts");
    return emitTitle(lowered, options, reuse?.statements);
  }
  const paths = [input].flat().filter((each) => typeof each === "string");
  const settings = Object.entries(options).filter(
    ([, value]) => value !== undefined && typeof value !== "function",
  );
  const causes = [read.title, read.diagnostics, settings.sort(([a], [b]) => (a < b ? -1 : 1))];
  // The code of the game's own plug-ins is not among the causes.
  const holdsPlugins = options.format === "js" && Object.keys(options.plugins ?? {}).length > 0;
  const results = holdsPlugins ? undefined : reuse;
  const emission = await (results?.emission(paths.join(), causes, make) ?? make());
  reuse?.age();
  return { ...emission, inputPaths: [...read.inputPaths, ...(emission.pluginPaths ?? [])] };
}

/** Compiles a title in memory. It prints nothing, and throws `InputError` for unusable input. */
export async function compile(
  input: Input | Input[],
  options: CompileOptions = {},
): Promise<CompileResult> {
  const { files, report, diagnostics, inputPaths } = await compileWith(undefined, input, options);
  return { files: new Map(files), report, diagnostics, inputPaths };
}
