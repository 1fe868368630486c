import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const PAGE = "compiler/audition/page";

/** The page is typed against the kernel's source, and runs its built modules and units. */
const builtKernel: Plugin = {
  name: "built-kernel",
  setup({ onResolve }) {
    onResolve({ filter: /\/runtime-kernel\/.*\.ts$/ }, ({ path }) => ({
      path: resolve(path.replace(/^.*\/(runtime-kernel\/.*)\.ts$/, "dist/$1.js")),
    }));
  },
};

/** Bundles the audition page, so that an installed package needs no bundler and no UI library. */
export async function buildAudition(): Promise<void> {
  await build({
    entryPoints: ["index.html", "style.css", "main.tsx", "kernel.ts"].map(
      (file) => `${PAGE}/${file}`,
    ),
    outdir: "dist/audition",
    loader: { ".html": "copy" },
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    banner: {
      js: "/*! Bankroll, with Preact and Preact Signals. Each is under the MIT licence. */",
    },
    plugins: [builtKernel],
    logLevel: "warning",
  });
}
