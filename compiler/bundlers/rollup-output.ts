import { posix } from "node:path";
import type { Plugin } from "rollup";
import type { Build } from "./build.ts";
import type { AssetsUrl } from "./kernel-modules.ts";

/** Stands for the way from a chunk to the assets, which is known only once there are chunks. */
const PLACEHOLDER = "__BANKROLL_ASSETS__";

/** The path is in a variable because Vite would look for a file that `new URL` names. */
export const FROM_CHUNK: AssetsUrl = {
  setUp: "const fromChunk = (path) => new URL(path, import.meta.url).href;",
  expression: `fromChunk("${PLACEHOLDER}")`,
};

/** The output hooks of Rollup, which Vite shares. */
export function outputHooks(build: Build, isWanted: () => boolean = () => true): Partial<Plugin> {
  return {
    renderChunk(code, { fileName }) {
      if (!code.includes(PLACEHOLDER)) return null;
      const path = posix.relative(posix.dirname(fileName), build.project.assetsDir);
      return { code: code.replaceAll(PLACEHOLDER, `${path || "."}/`), map: null };
    },
    async generateBundle(_, bundle) {
      if (!isWanted()) return;
      const code = Object.values(bundle).flatMap((file) =>
        file.type === "chunk" ? file.code : [],
      );
      for (const [name, source] of await build.assets(code)) {
        this.emitFile({ type: "asset", fileName: `${build.project.assetsDir}/${name}`, source });
      }
    },
  };
}
