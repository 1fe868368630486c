import type { OutputFiles } from "./emit/index.ts";
import type { Report } from "./emit/report.ts";
import { workletFiles } from "./emit/worklet-files.ts";
import { lower } from "./lower/index.ts";
import { InputError, type Diagnostic } from "./model/diagnostics.ts";
import { readTitle, type Input, type ReadOptions } from "./read/index.ts";
import { supply, type SupplyOptions } from "./supplied/index.ts";

export interface CompileOptions extends ReadOptions, SupplyOptions {
  /** "opus" re-encodes PCM and ADPCM media, with loss. By default nothing is lost. */
  codec?: "lossless" | "opus";
  /** For "opus", in kbit/s: 96 by default. */
  bitrate?: number;
  /** Also writes each Ogg file as FLAC, for browsers that cannot decode Ogg. */
  fallback?: "flac";
  /** Also writes the audio thread's code to `worklet/`, for the `bankroll-files` condition. */
  workletFiles?: boolean;
  /** Makes every warning an error. */
  strict?: boolean;
  onProgress?: (stage: string, done: number, total: number) => void;
}

export interface CompileResult {
  files: OutputFiles;
  report: Report;
  diagnostics: Diagnostic[];
  /** The files on disk that were read. */
  inputPaths: string[];
}

const DEFAULT_OPUS_KILOBITS = 96;

/** Compiles a title in memory. It prints nothing, and throws `InputError` for unusable input. */
export async function compile(
  input: Input | Input[],
  options: CompileOptions = {},
): Promise<CompileResult> {
  const { onProgress, codec, bitrate = DEFAULT_OPUS_KILOBITS } = options;
  const { title, inputPaths, diagnostics: found } = await readTitle([input].flat(), options);
  const supplied = await supply(title, options);
  const program = await lower(title, {
    conversion: {
      opus: codec === "opus" ? { bitrate: bitrate * 1000 } : undefined,
      flac: options.fallback === "flac",
    },
    onProgress: (done, total) => onProgress?.("Converting media", done, total),
  });

  const diagnostics = [...found, ...supplied.diagnostics, ...program.diagnostics];
  const warnings = diagnostics.filter(({ severity }) => severity !== "info");
  if (options.strict && warnings.length) {
    throw new InputError(warnings.map((warning) => ({ ...warning, severity: "error" })));
  }

  // ts-morph and Prettier take a while to load, and only emitting needs them.
  const [{ emit }, { formatModule }] = await Promise.all([
    import("./emit/index.ts"),
    import("./emit/format.ts"),
  ]);
  const { files, report } = emit(program, diagnostics);
  const modules = [...files.keys()].filter((path) => path.endsWith(".ts"));
  for (const [index, path] of modules.entries()) {
    files.set(path, await formatModule(files.get(path) as string));
    onProgress?.("Formatting modules", index + 1, modules.length);
  }
  if (options.workletFiles) for (const [path, text] of await workletFiles()) files.set(path, text);
  return { files, report, diagnostics, inputPaths: [...inputPaths, ...supplied.paths] };
}
