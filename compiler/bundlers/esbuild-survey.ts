import type { Plugin, PluginBuild } from "esbuild";
import type { Build } from "./build.ts";
import { kernelModule } from "./kernel-modules.ts";
import { survivingUnits } from "./surviving.ts";
import { allUnitIds, linkUnits, type UnitFiles } from "./unit-files.ts";

/** Left as they are, the kernel's late code and its units' texts would count as the game's. */
const UNITS_BY_NAME: Plugin = {
  name: "bankroll:survey",
  setup({ onLoad }) {
    const settings = {
      url: { expression: "0" },
      pack: false,
      isProduction: true,
      linksUnits: true,
    };
    onLoad(
      { filter: /[\\/]dist[\\/](unit-(texts|names)|runtime-kernel)[\\/]/ },
      async ({ path }) => ({
        contents: await kernelModule(path, settings),
      }),
    );
  },
};

/** It resolves and loads as it would, and does not hear that a build has ended. */
function unheard({ name, setup }: Plugin): Plugin {
  return { name, setup: (build) => setup({ ...build, onEnd() {}, onDispose() {} }) };
}

/** The game's own plug-ins, as a trial build should have them. */
export function otherPlugins({ initialOptions }: PluginBuild): Plugin[] {
  return initialOptions.plugins?.filter(({ name }) => name !== "bankroll").map(unheard) ?? [];
}

/**
 * The unit files of a build, from a trial of it that writes nothing. esbuild hashes a chunk before a
 * plug-in sees it, so their names must be known from the start.
 */
export async function surveyUnits(
  { esbuild, initialOptions }: PluginBuild,
  build: Build,
  others: Plugin[],
): Promise<UnitFiles> {
  const trial = { write: false, sourcemap: false, metafile: false, logLevel: "silent" } as const;
  const plugins = [UNITS_BY_NAME, ...others];
  const result = await esbuild.build({ ...initialOptions, ...trial, plugins }).catch(() => {});
  // The build itself reports whatever is wrong.
  if (!result) return linkUnits(await allUnitIds());
  const scripts = result.outputFiles!.map(({ text }) => text);
  // The trial leaves the defaults module as it is, and it is that which imports this in development.
  const added = build.isProduction ? [] : ["silent-defaults"];
  return build.link([...(await survivingUnits(scripts)), ...added], scripts);
}
