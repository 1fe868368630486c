import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inputError } from "../model/diagnostics.ts";
import type { PluginMappings } from "./plugin-mappings.ts";

export interface LoadedPlugins {
  /** The mappings, each now from its module's URL. */
  plugins: PluginMappings;
  /** By URL. */
  modules: Record<string, object>;
}

/** Imports the game's plug-in modules into this process, as the working folder would find them. */
export async function loadPlugins(mappings: PluginMappings = {}): Promise<LoadedPlugins> {
  const loaded: LoadedPlugins = { plugins: {}, modules: {} };
  const finder = createRequire(resolve("index.js"));
  for (const [id, mapping] of Object.entries(mappings)) {
    let from;
    let exports;
    try {
      from = pathToFileURL(finder.resolve(mapping.from)).href;
      exports = await import(from);
    } catch (error) {
      const [reason] = `${(error as Error).message}`.split("\n");
      const cause = `cannot be loaded (${reason}).`;
      throw inputError(
        "ERR_PLUGIN_LOAD",
        mapping.from,
        cause,
        'Give a JavaScript module that Node can import; a path starts with "./".',
      );
    }
    if (!exports[mapping.export]?.file) {
      const cause = `has no export "${mapping.export}" made by defineEffect or defineSource.`;
      throw inputError("ERR_PLUGIN_LOAD", mapping.from, cause);
    }
    loaded.plugins[id] = { ...mapping, from };
    loaded.modules[from] = exports;
  }
  return loaded;
}
