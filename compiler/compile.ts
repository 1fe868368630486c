import { silencesOf, type Silences } from "./bundlers/silent-events.ts";
import { decodersFor } from "./emit/decoders.ts";
import type { OutputFiles } from "./emit/index.ts";
import type { Report } from "./emit/report.ts";
import { workletFiles } from "./emit/worklet-files.ts";
import { lower } from "./lower/index.ts";
import { listNames, type Listed } from "./lower/program/listed.ts";
import type { Program } from "./lower/program/program.ts";
import type { Diagnostic } from "./model/diagnostics.ts";
import type { Title } from "./model/title.ts";
import { readTitle, type Input, type ReadOptions } from "./read/index.ts";
import type { Reuse } from "./reuse.ts";
import { applyOverrides, type OverrideOptions } from "./overrides/index.ts";
import { applyLevels, type LevelOptions } from "./warning-levels.ts";

export interface CompileOptions extends ReadOptions, OverrideOptions, LevelOptions {
  /** "opus" re-encodes PCM and ADPCM media, with loss. By default nothing is lost. */
  codec?: "lossless" | "opus";
  /** For "opus", in kbit/s: 96 by default. */
  bitrate?: number;
  /** Also writes each Ogg file as FLAC, which a browser without Ogg takes in place of a decoder. */
  fallback?: "flac";
  /** Also writes the audio thread's code to `worklet/`, for the `bankroll-files` condition. */
  workletFiles?: boolean;
  /** Limits `names.ts` to these events, banks and game syncs. `*` stands for any text. */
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
}

export interface LoweredInput extends Pick<CompileResult, "diagnostics" | "inputPaths"> {
  title: Title;
  program: Program;
  listed: Listed;
}

const DEFAULT_OPUS_KILOBITS = 96;

/** All of a compile that comes before emitting. */
export async function lowerInput(
  input: Input | Input[],
  options: CompileOptions,
  reuse?: Reuse,
): Promise<LoweredInput> {
  const { onProgress, codec, bitrate = DEFAULT_OPUS_KILOBITS } = options;
  const {
    title,
    inputPaths,
    diagnostics: found,
  } = await readTitle([input].flat(), options, reuse?.originals);
  const overrides = await applyOverrides(title, options);
  reuse?.applyTo(title);
  const program = await lower(title, {
    conversion: {
      opus: codec === "opus" ? { bitrate: bitrate * 1000 } : undefined,
      flac: options.fallback === "flac",
    },
    onProgress: (done, total) => onProgress?.("Converting media", done, total),
  });
  const listed = listNames(program, options.lookup);
  const all = [...found, ...overrides.diagnostics, ...program.diagnostics, ...listed.diagnostics];
  const diagnostics = applyLevels(all, options);
  return { title, program, listed, diagnostics, inputPaths: [...inputPaths, ...overrides.paths] };
}

/** A compile that converts and formats only what the last one with this `reuse` did not. */
export async function compileWith(
  reuse: Reuse | undefined,
  input: Input | Input[],
  options: CompileOptions,
): Promise<Compiled> {
  const { program, listed, diagnostics, inputPaths } = await lowerInput(input, options, reuse);
  // ts-morph and Prettier take a while to load, and only emitting needs them.
  const [{ emit }, { formatModule }] = await Promise.all([
    import("./emit/index.ts"),
    import("./emit/format.ts"),
  ]);
  const { files, report } = emit(program, diagnostics, listed, options.importExtension);
  const modules = [...files.keys()].filter((path) => path.endsWith(".ts"));
  for (const [index, path] of modules.entries()) {
    files.set(path, await formatModule(files.get(path) as string, reuse?.statements));
    options.onProgress?.("Formatting modules", index + 1, modules.length);
  }
  reuse?.age();
  // A page that forbids Blob scripts loads a decoder as it does the units.
  const folders = options.workletFiles ? ["media", "worklet"] : ["media"];
  for (const [name, bytes] of await decodersFor(program.mediaFiles)) {
    for (const folder of folders) files.set(`${folder}/${name}`, bytes);
  }
  if (options.workletFiles) for (const [path, text] of await workletFiles()) files.set(path, text);
  return { files, report, diagnostics, inputPaths, silences: silencesOf(program, options) };
}

/** Compiles a title in memory. It prints nothing, and throws `InputError` for unusable input. */
export async function compile(
  input: Input | Input[],
  options: CompileOptions = {},
): Promise<CompileResult> {
  const { silences: _, ...result } = await compileWith(undefined, input, options);
  return result;
}
