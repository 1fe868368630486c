import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { normalize } from "node:path";
import { createJiti, type ModuleCache } from "jiti";
import { packagePath } from "../bundlers/package-files.ts";
import { inputError } from "../model/diagnostics.ts";

function isUsers(path: string): boolean {
  return !/[\\/]node_modules[\\/]/.test(path) && !normalize(path).startsWith(packagePath("dist"));
}

/** Runs a config file afresh, and returns its default export and the files that it is made of. */
export async function importConfig(file: string): Promise<{ value: unknown; files: string[] }> {
  const jiti = createJiti(file, { moduleCache: false, fsCache: false, interopDefault: false });
  const files: string[] = [];
  const run = (filename: string): unknown => {
    files.push(normalize(filename));
    const source = readFileSync(filename, "utf8");
    return jiti.evalModule(source, { filename, async: true, forceTranspile: true, cache });
  };
  // jiti would leave JavaScript to Node, which never reads a changed module again.
  const cache = new Proxy<ModuleCache>(
    {},
    {
      get: (loaded, path: string) =>
        loaded[path] ??
        (/\.m?[jt]s$/.test(path) && isUsers(path) ? { exports: run(path) } : undefined),
    },
  );
  const required = createRequire(file).cache;
  const before = new Set(Object.keys(required));
  try {
    const loaded = (await run(file)) as { default?: unknown };
    if (!("default" in loaded)) throw new Error("it has no default export");
    return { value: loaded.default, files };
  } catch (error) {
    const cause = `${(error as Error).message}`.replace(/\s*\n\s*/g, " ");
    throw inputError("ERR_BAD_CONFIG", file, `cannot be loaded: ${cause}`);
  } finally {
    // JSON goes through `require`, and is forgotten there for the same reason.
    for (const path of Object.keys(required)) {
      if (before.has(path) || !path.endsWith(".json") || !isUsers(path)) continue;
      files.push(path);
      delete required[path];
    }
  }
}
