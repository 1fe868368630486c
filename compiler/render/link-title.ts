import { posix } from "node:path";
import { compileFunction } from "node:vm";
import { rollup, type Plugin } from "rollup";
import * as kernel from "../../runtime-kernel/link/v2.ts";
import type { OutputFiles } from "../emit/index.ts";
import { stripTypes } from "../emit/strip-types.ts";

/** What a generated `index.ts` exports. */
export interface TitleExports {
  Events: Record<string, kernel.Event>;
  Banks: Record<string, kernel.Bank>;
  Buses: Record<string, kernel.Bus>;
  Parameters: Record<string, kernel.Parameter>;
  States: Record<string, Record<string, kernel.State>>;
  Switches: Record<string, Record<string, kernel.Switch>>;
  Triggers: Record<string, kernel.Trigger>;
}

/** Serves generated modules to Rollup from memory, as JavaScript. Their IDs are their paths. */
export function generatedModules(files: OutputFiles): Plugin {
  return {
    name: "generated-modules",
    resolveId(source, importer = "") {
      const path = posix.join(posix.dirname(importer), source).replace(/\.js$/, ".ts");
      return files.has(path) ? path : null;
    },
    load: (id) => (files.has(id) ? stripTypes(files.get(id) as string) : null),
  };
}

/** Bundles generated code and runs it against this copy of the kernel. */
export async function linkTitle(
  files: OutputFiles,
  modules: Record<string, object> = {},
): Promise<TitleExports> {
  const bundle = await rollup({
    input: "index.ts",
    external: ["bankroll/v2", ...Object.keys(modules)],
    treeshake: false,
    plugins: [generatedModules(files)],
  });
  const { output } = await bundle.generate({ format: "cjs" });
  const exports = {};
  compileFunction(output[0].code, ["exports", "require"])(
    exports,
    (id: string) => modules[id] ?? kernel,
  );
  return exports as TitleExports;
}
