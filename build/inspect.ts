import { dirname, relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const COMMAND = resolve("dist/compiler/cli/inspect.js");

/** What loads on demand stays a module, and so does the error class that the command line catches. */
const shared: Plugin = {
  name: "shared",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
      if (kind !== "dynamic-import" && !path.endsWith("/diagnostics.js")) return undefined;
      const fromCommand = relative(dirname(COMMAND), resolve(resolveDir, path));
      return { path: `./${fromCommand.replaceAll("\\", "/")}`, external: true };
    });
  },
};

/** Makes `inspect` one file. Loading its hundred modules took as long as reading a title's banks. */
export async function bundleInspect(): Promise<void> {
  await build({
    entryPoints: [COMMAND],
    outfile: COMMAND,
    allowOverwrite: true,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [shared],
    logLevel: "warning",
  });
}
