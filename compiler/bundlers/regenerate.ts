import { relative } from "node:path";
import { compileWith, type Compiled } from "../compile.ts";
import type { ProjectTitle } from "../config/project.ts";
import { writeOutput, type OutputChanges } from "../emit/write-output.ts";
import type { Diagnostic } from "../model/diagnostics.ts";
import { reuseFromDisk } from "../reuse.ts";
import { describeChanges } from "./event-changes.ts";
import { watchTitle, type TitleWatcher } from "./watch.ts";

export interface Regeneration {
  result: Compiled;
  /** The last good result before this one. */
  previous?: Compiled;
  changes: OutputChanges;
  /** The diagnostics that the previous result did not have. */
  fresh: Diagnostic[];
  /** What changed, in words. */
  lines: string[];
}

export interface RegenerationHandlers {
  onWritten: (regeneration: Regeneration) => void;
  onError: (diagnostics: Diagnostic[]) => void;
}

/** Compiles a title into its folder once. */
export async function generate({ inputs, out, options }: ProjectTitle): Promise<Regeneration> {
  const result = await compileWith(reuseFromDisk(), inputs, options);
  const changes = await writeOutput(out, result.files);
  return { result, changes, fresh: result.diagnostics, lines: [] };
}

/** Keeps a title's folder current. After an error it holds the last good output. */
export function regenerate(
  { inputs, out, options }: ProjectTitle,
  outputFolders: string[],
  { onWritten, onError }: RegenerationHandlers,
): Promise<TitleWatcher> {
  let previous: Compiled | undefined;
  let failed = false;
  return watchTitle(inputs, {
    ...options,
    ignored: outputFolders,
    async onResult(result, events): Promise<void> {
      const changes = await writeOutput(out, result.files);
      const { written, removed } = changes;
      const known = new Set(previous?.diagnostics.map(({ message }) => message));
      const fresh = result.diagnostics.filter(({ message }) => !known.has(message));
      const counts = `${written.length} written, ${removed.length} removed`;
      const isNews = failed || (previous && written.length + removed.length > 0);
      const lines = isNews ? [`Regenerated ${relative("", out)}: ${counts}`] : [];
      if (events) lines.push(...describeChanges(events));
      onWritten({ result, previous, changes, fresh, lines });
      previous = result;
      failed = false;
    },
    onError(diagnostics): void {
      failed = true;
      onError(diagnostics);
    },
  });
}
