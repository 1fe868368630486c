import { createWebpackPlugin } from "unplugin";
import type { Compiler } from "webpack";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { generatedModules, kernelModules, type AssetsUrl } from "./kernel-modules.ts";

const NAME = "bankroll";

function hookInto(compiler: Compiler, build: Build): void {
  const { Compilation, sources, WebpackError } = compiler.webpack;
  const prepare = async (watching: boolean): Promise<void> => {
    await build.configure(compiler.context);
    await build.prepare(watching);
  };
  compiler.hooks.run.tapPromise(NAME, () => prepare(false));
  compiler.hooks.watchRun.tapPromise(NAME, () => prepare(true));
  compiler.hooks.watchClose.tap(NAME, () => void build.close());

  compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
    compilation.fileDependencies.addAll(build.project.configFiles);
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
      for (const [name, bytes] of await build.assets(code)) {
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
