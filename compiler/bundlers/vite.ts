import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { createVitePlugin } from "unplugin";
import type { Plugin, ResolvedConfig } from "vite";
import type { PluginOptions } from "../config/types.ts";
import { Build, diagnosticText } from "./build.ts";
import { withHotReplacement } from "./hot-module.ts";
import { kernelModules, type AssetsUrl } from "./kernel-modules.ts";
import { outputHooks, type WithUrl } from "./rollup-output.ts";
import { allUnitIds, linkUnits } from "./unit-files.ts";
import { DEV_ASSETS, serveTitles } from "./vite-dev.ts";
import { preloadTags } from "./vite-preload.ts";
import { BUILT_URL, withBuiltUrl } from "./vite-url.ts";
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
    return BUILT_URL;
  };

  const withUrl: WithUrl = (code, chunk, format) =>
    withBuiltUrl(code, config, chunk, format, build.project.assetsDir);

  const hooks: Partial<Plugin> = {
    ...(outputHooks(build, withUrl, () => !config.build.ssr) as Partial<Plugin>),
    async config({ root = ".", server }) {
      await build.configure(root);
      const ignored = [(path: string): boolean => titleIndex(path) >= 0];
      return {
        // A pre-bundled kernel could not be given its URLs.
        optimizeDeps: { exclude: ["bankroll"] },
        server: server?.watch === null ? {} : { watch: { ignored } },
      };
    },
    async configResolved(resolved) {
      config = resolved;
      build.log = config.logger;
      config.configFileDependencies.push(...build.project.configFiles);
      const isVitest = config.plugins.some(({ name }) => name.startsWith("vitest"));
      build.isForNode = isVitest || !!config.build.ssr;
      build.isProduction = config.command === "build" && config.isProduction;
      // A dev server shakes nothing, and a regeneration can bring any unit.
      if (config.command === "serve" && build.linksUnits()) {
        build.knownUnitFiles = await linkUnits(await allUnitIds());
      }
    },
    transformIndexHtml: { order: "post", handler: (_, page) => preloadTags(build, config, page) },
    configureServer: (server) => serveTitles(server, build),
    buildStart() {
      return isLive() ? build.watch() : build.prepare(!!config.build.watch);
    },
    // Banks that have never compiled show their own error, not that of a missing module.
    resolveId(source, importer) {
      if (!build.errors.size || !importer || !source.startsWith(".")) return;
      const title = build.project.titles[titleIndex(resolve(dirname(importer), source))];
      const errors = build.errors.get(title);
      if (errors && !existsSync(resolve(title.out, "index.ts"))) this.error(diagnosticText(errors));
    },
    transform(code, id, { ssr }: { ssr?: boolean } = {}) {
      if (config.command === "build") {
        return config.build.ssr || !build.titleOf(id)
          ? null
          : { code: build.marked(code, id), map: null };
      }
      const title = !ssr && id.endsWith(".ts") ? titleIndex(id) : -1;
      if (title < 0) return null;
      const path = relative(build.project.titles[title].out, id);
      return { code: withHotReplacement(code, path, title), map: null };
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
