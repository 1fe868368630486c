import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

/** A path in this package, wherever it is installed. */
export function packagePath(...parts: string[]): string {
  return join(dirname(require.resolve("bankroll/package.json")), ...parts);
}

/** Finds the kernel's modules, for a Rollup that has no plug-in to find packages. */
export function resolveKernel(source: string, importer = ""): string | undefined {
  if (/^bankroll(\/(v2|internal))?$/.test(source)) return require.resolve(source);
  if (!source.startsWith("#unit/") || !importer.startsWith(packagePath("dist"))) return undefined;
  return packagePath("dist/unit-texts", `${source.slice("#unit/".length)}.js`);
}
