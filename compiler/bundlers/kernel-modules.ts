import { readFile } from "node:fs/promises";
import type { UnpluginOptions } from "unplugin";
import type { Compiler } from "webpack";
import { stripTypes } from "../emit/strip-types.ts";
import { withShortHostNames } from "../linking/host-names.ts";
import type { Build } from "./build.ts";
import { linkedUnitModule } from "./linked-unit.ts";
import { packagePath } from "./package-files.ts";
import { IMPORT, withFileNames } from "./unit-files.ts";

/** How bundled code finds the assets folder. */
export interface AssetsUrl {
  /** Statements for the top of the module. */
  setUp?: string;
  expression: string;
  /** Media is served file by file, whatever the config says. */
  unpacked?: boolean;
}

const KERNEL_FILE =
  /[\\/]dist[\\/](?:runtime-kernel[\\/](?:host[\\/](defaults|development)|.+)|unit-(texts|names)[\\/](.+))\.js(\?|$)/;

/** Until the game thread's late file has come, a stream's chunk is fetched when it is asked for. */
const LATE_READ_AHEAD = `export const readAhead = (stream, index) => (access, held) =>
  access.readAhead?.(stream, index)(access, held) ?? access.decode(stream().chunks[index]);`;

export function targetsNode({ platform }: Compiler): boolean {
  return !!platform.node && !platform.web;
}

/** Only a development build imports the warning, so no other can ship it. */
function completionExport({ isProduction, parameterNames = {} }: KernelSettings): string {
  if (isProduction) return "export { complete as completeSession };";
  return `import { warnOfSilentDefaults } from "./silent-defaults.js";
export function completeSession(session, loader) {
  warnOfSilentDefaults(session, ${JSON.stringify(parameterNames)});
  return complete(session, loader);
}`;
}

function defaultsModule(settings: KernelSettings): string {
  const { url, pack, linksUnits } = settings;
  const { setUp = "", expression, unpacked } = url;
  const packs = linksUnits
    ? ["RangedDownloads", "./bundled/ranged-downloads.js"]
    : ["PackedDownloads", "./bundled/packed-downloads.js"];
  const [downloads, path] = pack && !unpacked ? packs : ["Downloads", "./loading/downloads.js"];
  const completion = linksUnits
    ? `import { fetchRestLate } from "./bundled/late-files.js";
const complete = (session, loader) =>
  fetchRestLate(session, loader, (url) => ${IMPORT}(/* @vite-ignore */ url));`
    : 'import { installRest as complete } from "./rest.js";';
  return `import { ${downloads} } from "${path}";
${completion}
${completionExport(settings)}
${setUp}
export function withDefaults(options) {
  const url = ${expression};
  return { ...options, mediaUrl: options.mediaUrl ?? url, workletUrl: options.workletUrl ?? url };
}
export const mediaDownloads = (options, lifetime) => new ${downloads}(options, lifetime);
`;
}

export interface KernelSettings {
  url: AssetsUrl;
  pack: boolean;
  isProduction: boolean;
  linksUnits: boolean;
  /** The game's own effects and sources are loaded from files too. */
  customFiles?: boolean;
  /** By ID. */
  parameterNames?: Record<number, string>;
}

/** What takes the place of a file of the kernel in a game's bundle, if anything does. */
export async function kernelModule(
  file: string,
  settings: KernelSettings,
): Promise<string | undefined> {
  const { isProduction, linksUnits, customFiles = false } = settings;
  const [isKernel, module, form, unit] = KERNEL_FILE.exec(file) ?? [];
  if (module === "development") {
    return `export const DEVELOPMENT = ${!isProduction}, LINKED = ${linksUnits};`;
  }
  if (module === "defaults") return defaultsModule(settings);
  if (!isKernel || !linksUnits) return undefined;
  if (file.endsWith("read-ahead.js")) return LATE_READ_AHEAD;
  if (unit) return linkedUnitModule(unit, customFiles || form === "names", isProduction);
  return isProduction ? withShortHostNames(await readFile(file, "utf8")) : undefined;
}

/** Gives `createAudio` its URLs and swaps each unit's text for the name of its file. */
export function kernelModules(build: Build, url: () => AssetsUrl): UnpluginOptions {
  return {
    name: "bankroll",
    load: {
      filter: { id: KERNEL_FILE },
      async handler(id): Promise<string | undefined> {
        const [file] = id.split("?");
        // Another package may have such files.
        if (!/bankroll/.test(file) && !file.startsWith(packagePath())) return undefined;
        // What is given here follows the config, which webpack's cache knows nothing of.
        const bundler = this.getNativeBuildContext?.();
        if (bundler?.framework === "webpack") bundler.loaderContext?.cacheable(false);
        // One plug-in can serve webpack's client and server builds at once.
        const isForNode =
          bundler?.framework === "webpack" ? targetsNode(bundler.compiler) : undefined;
        const code = await kernelModule(file, {
          url: url(),
          pack: build.project.pack,
          isProduction: build.isProduction,
          linksUnits: build.linksUnits(isForNode),
          customFiles: build.workletFiles,
          parameterNames: build.parameterNames,
        });
        return code && withFileNames(code, build.knownUnitFiles);
      },
    },
  };
}

/** For bundlers that read no TypeScript. Code that another loader has stripped passes as it is. */
export function generatedModules(build: Build): Partial<UnpluginOptions> {
  return {
    resolveId: (source, importer) => importer && build.resolveGenerated(source, importer),
    transformInclude: (id) => !!build.titleOf(id),
    transform(code, id) {
      // The marks follow the config and the banks, which webpack's cache on disk knows nothing of.
      const bundler = this.getNativeBuildContext?.();
      if (bundler?.framework === "webpack" && !bundler.compiler.watchMode) {
        bundler.loaderContext?.cacheable(false);
      }
      return { code: stripTypes(build.marked(code, id)), map: null };
    },
  };
}
