import type { Plugin, PluginBuild } from "esbuild";
import { survivingUnits } from "./surviving.ts";
import { allUnitIds } from "./unit-files.ts";

/** It resolves and loads as it would, and does not hear that a build has ended. */
function unheard({ name, setup }: Plugin): Plugin {
  return { name, setup: (build) => setup({ ...build, onEnd() {}, onDispose() {} }) };
}

/**
 * The units that a build will hold, from a trial of it that writes nothing. esbuild hashes a chunk
 * before a plug-in sees it, so the names of the unit files must be known from the start.
 */
export async function surveyUnits({ esbuild, initialOptions }: PluginBuild): Promise<string[]> {
  const others = initialOptions.plugins?.filter(({ name }) => name !== "bankroll");
  const trial = { write: false, sourcemap: false, metafile: false, logLevel: "silent" } as const;
  return esbuild.build({ ...initialOptions, ...trial, plugins: others?.map(unheard) }).then(
    ({ outputFiles }) => survivingUnits(outputFiles!.map(({ text }) => text)),
    // The build itself reports whatever is wrong.
    allUnitIds,
  );
}
