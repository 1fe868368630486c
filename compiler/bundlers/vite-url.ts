import { posix } from "node:path";
import type { ResolvedConfig } from "vite";
import type { AssetsUrl } from "./kernel-modules.ts";
import { wayToAssets } from "./rollup-output.ts";

/** Stands for an expression that depends on the chunk which holds it, and on the output's format. */
const PLACEHOLDER = "__BANKROLL_URL__";
/** `renderBuiltUrl` is asked about files, and may go by their kind. All media share one folder. */
const SAMPLE_FILE = "media.ogg";

/** Worked out as the script loads, which is the only time that `currentScript` is set. */
export const BUILT_URL: AssetsUrl = {
  setUp: `const assetsUrl = ${PLACEHOLDER}();`,
  expression: "assetsUrl()",
};

const CURRENT_SCRIPT =
  'var script = typeof document === "undefined" ? null : document.currentScript;';

function fromChunk(chunk: string, format: string, assetsDir: string): string {
  // A classic script that the page loads as a module has no URL of its own to ask for.
  const page = `new URL(${JSON.stringify(chunk)}, document.baseURI)`;
  const classic = `(script && script.src) || (typeof document === "undefined" ? location.href : ${page})`;
  const own = { es: "import.meta.url", system: "module.meta.url" }[format] ?? classic;
  return `new URL(${JSON.stringify(wayToAssets(chunk, assetsDir))}, ${own}).href`;
}

function folderUrl(
  config: ResolvedConfig,
  chunk: string,
  format: string,
  assetsDir: string,
): string {
  const { base, build, experimental } = config;
  const asked = { type: "asset", hostId: chunk, hostType: "js", ssr: !!build.ssr } as const;
  const answer = experimental.renderBuiltUrl?.(posix.join(assetsDir, SAMPLE_FILE), asked);
  const { runtime, relative } =
    typeof answer === "string"
      ? { runtime: answer && JSON.stringify(answer), relative: false }
      : (answer ?? {});
  if (runtime) return `String(${runtime}).replace(/[^/]*([?#].*)?$/, "")`;
  if (relative ?? (base === "./" || base === "")) return fromChunk(chunk, format, assetsDir);
  return JSON.stringify(`${base}${assetsDir}/`);
}

/** Gives a chunk the URL of the assets, as Vite would give it that of any other. */
export function withBuiltUrl(
  code: string,
  config: ResolvedConfig,
  chunk: string,
  format: string,
  assetsDir: string,
): string {
  if (!code.includes(PLACEHOLDER)) return code;
  const url = folderUrl(config, chunk, format, assetsDir);
  const setUp = url.includes("script") ? CURRENT_SCRIPT : "";
  const maker = `(function () { ${setUp} return function () { return ${url}; }; })`;
  return code.replaceAll(PLACEHOLDER, () => maker);
}
