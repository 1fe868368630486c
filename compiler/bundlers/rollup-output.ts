import { posix } from "node:path";
import type { Plugin, RenderedChunk } from "rollup";
import type { Build } from "./build.ts";
import type { AssetsUrl } from "./kernel-modules.ts";
import { withFileNames, type UnitFiles } from "./unit-files.ts";

/** Stands for the way from a chunk to the assets, which is known only once there are chunks. */
const PLACEHOLDER = "__BANKROLL_ASSETS__";

export const FROM_CHUNK: AssetsUrl = {
  expression: `new URL("${PLACEHOLDER}", import.meta.url).href`,
};

export function wayToAssets(chunk: string, assetsDir: string): string {
  return `${posix.relative(posix.dirname(chunk), assetsDir) || "."}/`;
}

const KERNEL_MODULE = /[\\/]dist[\\/]runtime-kernel[\\/]/;
const LOADING = /\.load\(|\bloadWith\b/;
const UNIT_MODULE = /[\\/]dist[\\/]unit-(?:texts|names)[\\/](.+)\.js$/;

/** The IDs of the units that shaking has left in any chunk. */
function unitsIn(chunks: Record<string, RenderedChunk>): string[] {
  return Object.values(chunks)
    .flatMap(({ modules }) => Object.entries(modules))
    .flatMap(([id, module]) => (UNIT_MODULE.test(id) && module.renderedLength ? [id] : []))
    .map((id) => UNIT_MODULE.exec(id)![1]);
}

function codeOf(chunks: Record<string, RenderedChunk>, skipped?: RegExp): string[] {
  return Object.values(chunks)
    .flatMap(({ modules }) => Object.entries(modules))
    .flatMap(([id, { code }]) => (code && !skipped?.test(id) ? code : []));
}

/** Gives a chunk's code the URL of the assets. */
export type WithUrl = (code: string, chunk: string, format: string) => string;

/** The output hooks of Rollup, which Vite shares. */
export function outputHooks(
  build: Build,
  withUrl: WithUrl = (code, chunk) =>
    code.replaceAll(PLACEHOLDER, wayToAssets(chunk, build.project.assetsDir)),
  isWanted: () => boolean = () => true,
): Partial<Plugin> {
  let linking: Promise<UnitFiles> | undefined;
  return {
    renderStart: () => (linking = undefined),
    // Chunks are hashed after this, so one that names a changed file gets a new name too.
    async renderChunk(code, { fileName }, { format }, { chunks }) {
      if (!linking) build.loadsEarly = LOADING.test(codeOf(chunks, KERNEL_MODULE).join());
      linking ??= build.link(build.linksUnits() ? unitsIn(chunks) : [], codeOf(chunks));
      build.engineFile = (await linking).get("engine")?.name;
      const settled = withFileNames(withUrl(code, fileName, format), await linking);
      return settled === code ? null : { code: settled, map: null };
    },
    async generateBundle({ sourcemap }, bundle) {
      if (!isWanted()) return;
      build.hasSourceMaps = !!sourcemap;
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const bundled = chunks.map(({ code }) => code);
      if (!this.meta.watchMode) build.refuseSilence(bundled);
      const { code, assets } = await build.finish(bundled, (await linking) ?? new Map());
      for (const [index, chunk] of chunks.entries()) chunk.code = code[index];
      for (const [name, source] of assets) {
        this.emitFile({ type: "asset", fileName: `${build.project.assetsDir}/${name}`, source });
      }
    },
  };
}
