import type { Plugin } from "rollup";
import { createRollupPlugin } from "unplugin";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { generatedModules, kernelModules } from "./kernel-modules.ts";
import { resolveKernel } from "./package-files.ts";
import { FROM_CHUNK, outputHooks } from "./rollup-output.ts";

/** Compiles the banks before Rollup builds, and emits the media that the bundle names. */
export default function bankroll(options: PluginOptions = {}): { name: string } {
  const build = new Build(options);
  return createRollupPlugin<undefined, false>(() => ({
    ...kernelModules(build, () => FROM_CHUNK),
    ...generatedModules(build),
    rollup: {
      ...outputHooks(build),
      buildStart: {
        // A TypeScript plug-in reads the generated folder as it starts.
        order: "pre",
        sequential: true,
        async handler() {
          await build.configure(".");
          build.isProduction = !this.meta.watchMode;
          for (const file of build.project.configFiles) this.addWatchFile(file);
          await build.prepare(this.meta.watchMode);
        },
      },
      resolveId(source, importer) {
        const id =
          resolveKernel(source, importer) ?? (importer && build.resolveGenerated(source, importer));
        return id ? { id, moduleSideEffects: false } : null;
      },
      closeWatcher: () => build.close(),
    },
  }))() as Plugin;
}
