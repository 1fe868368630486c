import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { isAbsolute, join, resolve } from "node:path";
import { rollup, type Plugin, type RollupError } from "rollup";
import { kernelModule, type KernelSettings } from "../bundlers/kernel-modules.ts";
import { packagePath, resolveKernel } from "../bundlers/package-files.ts";
import type { OutputFiles } from "../emit/index.ts";
import { stripTypes } from "../emit/strip-types.ts";
import { inputError } from "../model/diagnostics.ts";
import { generatedModules } from "../render/link-title.ts";

const ENTRY = "standalone.ts";

export interface Bundled {
  /** An ES module. */
  script: string;
  /** The files of the game's own plug-ins that are in it. */
  pluginPaths: string[];
}

type Settings = Pick<KernelSettings, "linksUnits" | "pack" | "parameterNames">;

function kernel(settings: Settings): Plugin {
  const url = { expression: 'new URL("media/", import.meta.url).href' };
  return {
    name: "kernel",
    resolveId: (source, importer) => resolveKernel(source, importer),
    // There is no other build in which to develop, so errors keep their full text.
    load: (id) =>
      kernelModule(id, { ...settings, url, isProduction: false, customFiles: settings.linksUnits }),
  };
}

/** Bundles the game's own effects and sources, and adds their files to `paths`. */
function ownPlugins(paths: string[]): Plugin {
  return {
    name: "own-plug-ins",
    resolveId(source, importer = "") {
      if (importer.startsWith(packagePath("dist"))) return null;
      const { resolve: find } = createRequire(
        isAbsolute(importer) ? importer : join(resolve(), ENTRY),
      );
      for (const candidate of [source, source.replace(/(\.js)?$/, ".ts")]) {
        try {
          const path = find(candidate);
          if (isAbsolute(path)) return paths[paths.push(path) - 1];
        } catch {
          // The next spelling may be the file.
        }
      }
      throw inputError("ERR_PLUGIN_LOAD", source, "is imported for a plug-in, and was not found.");
    },
    async load(id) {
      return paths.includes(id) ? stripTypes(await readFile(id, "utf8"), true) : null;
    },
  };
}

/** Links generated modules with the kernel, so that the result imports nothing. */
export async function bundle(modules: OutputFiles, settings: Settings): Promise<Bundled> {
  const entry = 'export * from "./names.js"; export * from "./index.js";';
  const pluginPaths: string[] = [];
  const linked = await rollup({
    input: ENTRY,
    logLevel: "silent",
    treeshake: { moduleSideEffects: (id) => pluginPaths.includes(id) },
    plugins: [
      generatedModules(modules.set(ENTRY, entry)),
      kernel(settings),
      ownPlugins(pluginPaths),
    ],
  }).catch((error: RollupError) => {
    const path = [error.exporter, error.id, pluginPaths.at(-1)].find((id) =>
      pluginPaths.includes(id!),
    );
    throw path && !("diagnostics" in error)
      ? inputError("ERR_PLUGIN_LOAD", path, error.message)
      : error;
  });
  const { output } = await linked.generate({ format: "es", inlineDynamicImports: true });
  return { script: output[0].code, pluginPaths };
}

/** A module that imports nothing, as a classic script that defines `Bankroll`. */
export async function asClassicScript(module: string): Promise<string> {
  const input = "global.js";
  const plugins = [{ name: "module", resolveId: () => input, load: () => module }];
  const linked = await rollup({ input, plugins, treeshake: false, logLevel: "silent" });
  const { output } = await linked.generate({ format: "iife", name: "Bankroll", compact: true });
  return output[0].code;
}
