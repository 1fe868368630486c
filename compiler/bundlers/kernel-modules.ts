import { readFileSync } from "node:fs";
import type { UnpluginOptions } from "unplugin";
import { stripTypes } from "../emit/strip-types.ts";
import type { Build } from "./build.ts";
import { packagePath } from "./package-files.ts";

/** How bundled code finds the assets folder. */
export interface AssetsUrl {
  /** Statements for the top of the module. */
  setUp?: string;
  expression: string;
  /** Media is served file by file, whatever the config says. */
  unpacked?: boolean;
}

const KERNEL_FILE =
  /[\\/]dist[\\/](runtime-kernel[\\/]host[\\/]defaults|unit-(texts|names)[\\/].+)\.js(\?|$)/;

function defaultsModule({ setUp = "", expression }: AssetsUrl, pack: boolean): string {
  return `${pack ? 'import { packedFetch } from "./bundled/packed-fetch.js";' : ""}
${setUp}
export function withDefaults(options) {
  const url = ${expression};
  return {
    ...options,
    mediaUrl: options.mediaUrl ?? url,
    workletUrl: options.workletUrl ?? url,
    ${pack ? "fetch: packedFetch(options.fetch)," : ""}
  };
}
`;
}

/** Gives `createAudio` its URLs and, for a strict policy, swaps each unit's text for its name. */
export function kernelModules(build: Build, url: () => AssetsUrl): UnpluginOptions {
  return {
    name: "bankroll",
    load: {
      filter: { id: KERNEL_FILE },
      handler(id): string | undefined {
        const [file] = id.split("?");
        const [, module, form] = KERNEL_FILE.exec(file)!;
        // Another package may have such files.
        if (!/bankroll/.test(file) && !file.startsWith(packagePath())) return undefined;
        // What is given here follows the config, which webpack's cache knows nothing of.
        const bundler = this.getNativeBuildContext?.();
        if (bundler?.framework === "webpack") bundler.loaderContext?.cacheable(false);
        if (!form) return defaultsModule(url(), build.project.pack && !url().unpacked);
        if (form === "names") build.usesUnitFiles = true;
        if (!build.usesUnitFiles) return undefined;
        return readFileSync(packagePath("dist", `${module.replace("texts", "names")}.js`), "utf8");
      },
    },
  };
}

/** For bundlers that read no TypeScript. Code that another loader has stripped passes as it is. */
export function generatedModules(build: Build): Partial<UnpluginOptions> {
  return {
    resolveId: (source, importer) => importer && build.resolveGenerated(source, importer),
    transformInclude: (id) => !!build.titleOf(id),
    transform: (code) => ({ code: stripTypes(code), map: null }),
  };
}
