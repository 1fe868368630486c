import { build, type Plugin } from "esbuild";

/** Its units are in the engine's late files, which the linker sees by their names. */
function linkedKernel(registry: string): Plugin {
  return {
    name: "linked-kernel",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^#unit\// }, ({ path }) => ({ path, namespace: "unit" }));
      onLoad({ filter: /./, namespace: "unit" }, ({ path }) => {
        const name = `${registry}.${path.slice("#unit/".length).replaceAll("/", "-")}`;
        return { contents: `export default { kind: "unit", name: "${name}", linked: true };` };
      });
      onLoad({ filter: /development\.ts$/ }, () => ({
        contents: "export const DEVELOPMENT = false, LINKED = true;",
      }));
    },
  };
}

/** The game thread's late file, which imports nothing. */
export async function hostRest(registry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: ["runtime-kernel/host/bundled/rest-file.ts"],
    bundle: true,
    format: "esm",
    target: "es2022",
    minifySyntax: true,
    write: false,
    plugins: [linkedKernel(registry)],
    logLevel: "error",
  });
  return outputFiles[0].text;
}
