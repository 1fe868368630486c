import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { compileWith, type CompileOptions, type Compiled } from "../compile.ts";
import { InputError, type Diagnostic } from "../model/diagnostics.ts";
import { Reuse, reuseFromDisk } from "../reuse.ts";
import { eventChanges, type EventChanges } from "./event-changes.ts";
import { watchFiles } from "./watch-files.ts";

/** Wwise writes many files, each in many steps. It has finished when none changes for this long. */
const QUIET_MILLISECONDS = 300;
/** A file that fails may only be half written, so an error waits longer before it is shown. */
const ERROR_MILLISECONDS = 700;

export interface InputWatchOptions extends Pick<CompileOptions, "names" | "impulses"> {
  /** Folders inside the input that are no part of it, such as the output. */
  ignored?: string[];
  onError: (diagnostics: Diagnostic[]) => void;
}

export interface WatchOptions extends CompileOptions, InputWatchOptions {
  /** Each good compile; the first has no changes. What it throws goes to `onError`. */
  onResult: (result: Compiled, changes?: EventChanges) => void | Promise<void>;
}

export interface TitleWatcher {
  /** Resolves when every change that has been noticed is dealt with. */
  settled(): Promise<void>;
  close(): Promise<void>;
}

function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof InputError) return error.diagnostics;
  return [{ severity: "error", code: "ERR_WATCH", message: `${(error as Error).stack ?? error}` }];
}

/** Reads now and after each change on disk. It resolves once the first outcome is reported. */
export async function watchInputs<Result extends { inputPaths: string[] }>(
  inputs: string[],
  options: InputWatchOptions,
  read: (reuse: Reuse) => Promise<Result>,
  onResult: (result: Result) => void | Promise<void>,
): Promise<TitleWatcher> {
  const { ignored = [], onError, impulses = {}, names = [] } = options;
  const reuse = reuseFromDisk() ?? new Reuse();
  let changeCount = 0;
  let closed = false;
  let working: Promise<void> | undefined;

  /** An outcome is dropped if the files changed while it was being worked out. */
  async function attempt(errorDelay: number): Promise<void> {
    await files.refresh();
    const seen = changeCount;
    const isCurrent = (): boolean => seen === changeCount && !closed;
    try {
      const result = await read(reuse);
      if (!isCurrent()) return;
      files.add(result.inputPaths);
      await onResult(result);
    } catch (error) {
      await sleep(errorDelay);
      if (isCurrent()) onError(diagnosticsOf(error));
    }
  }

  async function work(first: boolean): Promise<void> {
    for (let seen = -1; seen !== changeCount && !closed; first = false) {
      seen = changeCount;
      if (!first) await sleep(QUIET_MILLISECONDS);
      if (seen === changeCount && !closed) await attempt(first ? 0 : ERROR_MILLISECONDS);
    }
    working = undefined;
  }

  let started = false;
  const onChange = (): void => {
    changeCount++;
    if (started) working ??= work(false);
  };
  const files = await watchFiles(inputs, ignored, onChange, (error) =>
    onError(diagnosticsOf(error)),
  );
  // These are followed even if the first compile fails for want of them.
  const named = [...names, ...Object.values(impulses)].filter((path) => typeof path === "string");
  files.add(named.map((path) => resolve(path)));
  started = true;
  await (working = work(true));

  return {
    settled: async () => working,
    async close(): Promise<void> {
      closed = true;
      await Promise.all([files.close(), working]);
    },
  };
}

/** Compiles now and after each change on disk. */
export function watchTitle(inputs: string[], options: WatchOptions): Promise<TitleWatcher> {
  let last: Compiled | undefined;
  const { ignored: _, ...compiling } = options;
  const read = (reuse: Reuse): Promise<Compiled> => compileWith(reuse, inputs, compiling);
  return watchInputs(inputs, options, read, async (result) => {
    await options.onResult(result, last && eventChanges(last.report, result.report));
    last = result;
  });
}
