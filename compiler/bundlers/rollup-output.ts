import { posix } from "node:path";
import type { Plugin } from "rollup";
import type { Build } from "./build.ts";
import type { AssetsUrl } from "./kernel-modules.ts";

/** Stands for the way from a chunk to the assets, which is known only once there are chunks. */
const PLACEHOLDER = "__BANKROLL_ASSETS__";

export const FROM_CHUNK: AssetsUrl = {
  expression: `new URL("${PLACEHOLDER}", import.meta.url).href`,
};

export function wayToAssets(chunk: string, assetsDir: string): string {
  return `${posix.relative(posix.dirname(chunk), assetsDir) || "."}/`;
}

/** The output hooks of Rollup. Vite shares `generateBundle`. */
export function outputHooks(build: Build, isWanted: () => boolean = () => true): Partial<Plugin> {
  return {
    renderChunk(code, { fileName }) {
      if (!code.includes(PLACEHOLDER)) return null;
      const path = wayToAssets(fileName, build.project.assetsDir);
      return { code: code.replaceAll(PLACEHOLDER, path), map: null };
    },
    async generateBundle(_, bundle) {
      if (!isWanted()) return;
      const code = Object.values(bundle).flatMap((file) =>
        file.type === "chunk" ? file.code : [],
      );
      if (!this.meta.watchMode) build.refuseSilence(code);
      for (const [name, source] of await build.assets(code)) {
        this.emitFile({ type: "asset", fileName: `${build.project.assetsDir}/${name}`, source });
      }
    },
  };
}
