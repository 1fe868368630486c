import { statSync } from "node:fs";
import { InputError, type Diagnostic } from "../model/diagnostics.ts";
import type { Project } from "./project.ts";

function stampOf({ configFiles }: Project): string {
  return configFiles.map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs).join();
}

/**
 * For what keeps running: gives the same project until its config changes on disk. Once one has
 * loaded, a broken config is reported, and leaves the last good one in use.
 */
export function currentProject(
  load: () => Promise<Project>,
  onError: (diagnostics: Diagnostic[]) => void,
): () => Promise<Project> {
  let project: Project | undefined;
  let stamp = "";
  async function refresh(): Promise<Project> {
    if (project && stampOf(project) === stamp) return project;
    try {
      project = await load();
    } catch (error) {
      if (!project || !(error instanceof InputError)) throw error;
      onError(error.diagnostics);
    }
    stamp = stampOf(project);
    return project;
  }
  let refreshing: Promise<Project> | undefined;
  return () => (refreshing ??= refresh().finally(() => (refreshing = undefined)));
}
