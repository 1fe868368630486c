import { existsSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { rollup, type Plugin } from "rollup";
import { stripTypes } from "../emit/strip-types.ts";
import { inputError } from "../model/diagnostics.ts";

/** Node 20 runs no TypeScript, so the config and its local imports become one plain module. */
const configModules: Plugin = {
  name: "config-modules",
  resolveId(source, importer) {
    if (!importer) return source;
    if (isBuiltin(source)) return false;
    const path = resolve(dirname(importer), source).replace(/(\.[jt]s)?$/, ".ts");
    if (source.startsWith(".")) return existsSync(path) ? path : null;
    return { id: pathToFileURL(createRequire(importer).resolve(source)).href, external: true };
  },
  transform(code, file) {
    if (file.endsWith(".json")) return `export default ${code}`;
    return /\.m?ts$/.test(file) ? stripTypes(code, true) : null;
  },
  resolveImportMeta(property, { moduleId: filename }) {
    const meta = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
    return `(${JSON.stringify(meta)})${property ? `.${property}` : ""}`;
  },
};

/** Runs a config file, and returns its default export and the files that it is made of. */
export async function importConfig(file: string): Promise<{ value: unknown; files: string[] }> {
  try {
    const bundle = await rollup({ input: file, plugins: [configModules], logLevel: "silent" });
    const [{ code, exports }] = (await bundle.generate({ format: "es" })).output;
    if (!exports.includes("default")) throw new Error("it has no default export");
    const loaded = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    return { value: loaded.default, files: bundle.watchFiles };
  } catch (error) {
    const [reason] = `${(error as Error).message ?? error}`.split("\n");
    throw inputError("ERR_BAD_CONFIG", file, `cannot be loaded: ${reason}`);
  }
}
