import { createWebpackPlugin } from "unplugin";
import type { Compilation, Compiler, Module } from "webpack";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { generatedModules, kernelModules, targetsNode, type AssetsUrl } from "./kernel-modules.ts";
import { survivingUnits } from "./surviving.ts";
import { withFileNames } from "./unit-files.ts";

const NAME = "bankroll";

/**
 * Unit files are named after minimising. Where webpack hashes only before that, as in Next.js, a
 * chunk that names one must be renamed with any change that could have changed the file.
 */
function hashChunksByAllModules(compiler: Compiler, compilation: Compilation): void {
  const holdsUnit = (module: Module & { modules?: Module[] }): boolean =>
    (module.modules ?? [module]).some((part) => /unit-(texts|names)/.test(part.identifier()));
  const hooks =
    compiler.webpack.javascript.JavascriptModulesPlugin.getCompilationHooks(compilation);
  hooks.chunkHash.tap(NAME, (chunk, hash, { chunkGraph }) => {
    if (!chunkGraph.getChunkModules(chunk).some(holdsUnit)) return;
    const hashes = [...compilation.chunks].flatMap((other) =>
      chunkGraph
        .getChunkModules(other)
        // Those of the runtime are hashed later, and hold no unit.
        .filter(({ type }) => type !== "runtime")
        .map((each) => chunkGraph.getModuleHash(each, other.runtime)),
    );
    hash.update(hashes.sort().join());
  });
}

function hookInto(compiler: Compiler, build: Build): void {
  const { Compilation, sources, WebpackError } = compiler.webpack;
  const prepare = async (watching: boolean): Promise<void> => {
    await build.configure(compiler.context);
    build.isProduction = (compiler.options.mode ?? "production") === "production";
    await build.prepare(watching);
  };
  compiler.hooks.run.tapPromise(NAME, () => prepare(false));
  compiler.hooks.watchRun.tapPromise(NAME, () => prepare(true));
  compiler.hooks.watchClose.tap(NAME, () => void build.close());

  compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
    compilation.fileDependencies.addAll(build.project.configFiles);
    const { realContentHash, minimize } = compiler.options.optimization;
    if (minimize && !realContentHash) hashChunksByAllModules(compiler, compilation);
    // It is the minimiser that drops unused constants, so this comes after it.
    const stage = Compilation.PROCESS_ASSETS_STAGE_SUMMARIZE;
    compilation.hooks.processAssets.tapPromise({ name: NAME, stage }, async (assets) => {
      const scripts = Object.entries(assets).filter(([name]) => /\.[cm]?js(\?|$)/.test(name));
      const code = scripts.map(([, asset]) => asset.source().toString());
      try {
        if (!compiler.watchMode) build.refuseSilence(code);
      } catch (error) {
        compilation.errors.push(new WebpackError((error as Error).message));
      }
      const isLinked = build.linksUnits(targetsNode(compiler));
      const unitFiles = await build.link(isLinked ? await survivingUnits(code) : [], code);
      const finished = await build.finish(code, unitFiles);
      for (const [index, [name]] of scripts.entries()) {
        const named = withFileNames(finished.code[index], unitFiles);
        if (named !== code[index]) compilation.updateAsset(name, new sources.RawSource(named));
      }
      for (const [name, bytes] of finished.assets) {
        const source = new sources.RawSource(Buffer.from(bytes));
        compilation.emitAsset(`${build.project.assetsDir}/${name}`, source, { minimized: true });
      }
    });
  });
}

/** Compiles the banks before webpack builds, and emits the media that the bundle names. */
export default function bankroll(options: PluginOptions = {}): { apply(compiler: unknown): void } {
  const build = new Build(options);
  const url = (): AssetsUrl => ({
    expression: `__webpack_public_path__ + "${build.project.assetsDir}/"`,
  });
  return createWebpackPlugin<undefined, true>(() => [
    { ...kernelModules(build, url), enforce: "pre" },
    {
      name: `${NAME}:generated`,
      // After any TypeScript loader of the game's, which would check stripped code as TypeScript.
      enforce: "post",
      ...generatedModules(build),
      webpack: (compiler) => hookInto(compiler, build),
    },
  ])();
}
