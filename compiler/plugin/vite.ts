import { resolve } from "node:path";
import { createVitePlugin } from "unplugin";
import type { Plugin, ResolvedConfig } from "vite";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { kernelModules, type AssetsUrl } from "./kernel-modules.ts";
import { FROM_CHUNK, outputHooks } from "./rollup-output.ts";
import { DEV_ASSETS, serveTitles, withHotReplacement } from "./vite-dev.ts";
import { isWithin } from "./watch-files.ts";

/** Compiles the banks for Vite, replaces sounds in a running page, and emits the media in use. */
export default function bankroll(options: PluginOptions = {}): { name: string } {
  const build = new Build(options);
  let config: ResolvedConfig;
  /** Vitest's single run is a dev server that watches nothing. */
  const isLive = (): boolean => config.command === "serve" && config.server.watch !== null;
  const titleIndex = (path: string): number =>
    build.project.titles.findIndex(({ out }) => isWithin(out, resolve(path)));

  const url = (): AssetsUrl => {
    const { base, command, server } = config;
    if (command === "serve") {
      const expression = JSON.stringify(`${server.origin ?? ""}${base}${DEV_ASSETS}`);
      return { expression, unpacked: true };
    }
    const expression = JSON.stringify(`${base}${build.project.assetsDir}/`);
    return base === "./" || base === "" ? FROM_CHUNK : { expression };
  };

  const hooks: Partial<Plugin> = {
    ...(outputHooks(build, () => !config.build.ssr) as Partial<Plugin>),
    async config({ root = ".", server }) {
      await build.configure(root);
      const ignored = [(path: string): boolean => titleIndex(path) >= 0];
      return {
        // A pre-bundled kernel could not be given its URLs.
        optimizeDeps: { exclude: ["bankroll"] },
        server: server?.watch === null ? {} : { watch: { ignored } },
      };
    },
    configResolved(resolved) {
      config = resolved;
      build.log = config.logger;
      config.configFileDependencies.push(...build.project.configFiles);
    },
    configureServer: (server) => serveTitles(server, build),
    buildStart() {
      return isLive() ? build.watch() : build.prepare(!!config.build.watch);
    },
    transform(code, id, { ssr }: { ssr?: boolean } = {}) {
      const title = config.command === "serve" && !ssr && id.endsWith(".ts") ? titleIndex(id) : -1;
      return title < 0 ? null : { code: withHotReplacement(code, id, title), map: null };
    },
    closeBundle: () => (config.command === "serve" ? build.close() : undefined),
    closeWatcher: () => build.close(),
  };
  return createVitePlugin<undefined, false>(() => ({
    ...kernelModules(build, url),
    enforce: "pre",
    vite: hooks,
  }))() as Plugin;
}
