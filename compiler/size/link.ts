import { gzipSync } from "node:zlib";
import { rollup, type RollupCache } from "rollup";
import { minify } from "terser";
import type { OutputFiles } from "../emit/index.ts";
import { kernelModule } from "../bundlers/kernel-modules.ts";
import { resolveKernel } from "../bundlers/package-files.ts";
import { survivingUnits } from "../bundlers/surviving.ts";
import { linkUnits } from "../bundlers/unit-files.ts";
import { partOf, type Part } from "../linking/parts.ts";
import { generatedModules } from "../render/link-title.ts";

const ENTRY = "game.ts";

export function gzipped(code: string): number {
  return gzipSync(code, { level: 9 }).length;
}

/** Compressing too would save a percent or two, and take several times as long. */
export async function minified(code: string): Promise<string> {
  return (await minify(code, { module: true, ecma: 2020, compress: false })).code!;
}

export interface LinkedGame {
  /** Minified. */
  script: string;
  /** The gzipped bytes of each file of the audio thread's code. */
  parts: Map<Part, number>;
  /** The late ones that its units wait for. */
  awaited: Part[];
}

/** Links games that use some exports of the kernel or of a title, as a plug-in does for production. */
export class GameLinker {
  readonly #files: OutputFiles;
  readonly #pack: boolean;
  #cache?: RollupCache;

  constructor(files: OutputFiles, pack: boolean) {
    this.#pack = pack;
    this.#files = new Map(files);
  }

  async link(names: string[], from: string, isQuick = false): Promise<LinkedGame> {
    const aliases = names.map((name, index) => `${name} as used${index}`);
    const entry = `import { createAudio } from "bankroll";
      import { ${aliases} } from ${JSON.stringify(from)};
      export default [createAudio, ${names.map((_, index) => `used${index}`)}];`;
    const bundle = await rollup({
      input: ENTRY,
      cache: this.#cache,
      logLevel: "silent",
      treeshake: { moduleSideEffects: false },
      plugins: [
        generatedModules(this.#files.set(ENTRY, entry)),
        {
          name: "kernel",
          // What is left over is the game's own plug-ins, which are not the title's size.
          resolveId: (source, importer = "") =>
            resolveKernel(source, importer) ?? (this.#files.has(importer) ? false : null),
          load: (id) =>
            kernelModule(id, {
              url: { expression: '"/audio/"' },
              pack: this.#pack,
              isProduction: true,
              linksUnits: true,
            }),
        },
      ],
    });
    this.#cache = bundle.cache;
    const script = await minified((await bundle.generate({ format: "es" })).output[0].code);
    const ids = await survivingUnits([script]);
    const late = ids.map(partOf).filter((part) => part !== "engine");
    const files = await linkUnits(ids, { game: [script], isQuick });
    const parts = new Map([...files].map(([part, { text }]) => [part, gzipped(text)]));
    return { script, parts, awaited: late.length ? ["rest", ...late] : [] };
  }
}
