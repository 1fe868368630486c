import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { BuildResult, OutputFile, PluginBuild } from "esbuild";
import { createEsbuildPlugin } from "unplugin";
import { printable } from "../cli/terminal.ts";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { NamespaceShaker } from "./esbuild-namespaces.ts";
import { otherPlugins, surveyUnits } from "./esbuild-survey.ts";
import { kernelModules, type AssetsUrl } from "./kernel-modules.ts";

/** esbuild tells code the URL only of a file that it emits, so one marks where the assets are. */
const ANCHOR = "bankroll.txt";
const ANCHOR_NAMESPACE = "bankroll-anchor";

function outputFile(path: string, contents: Uint8Array): OutputFile {
  return {
    path,
    contents,
    hash: createHash("sha256").update(contents).digest("hex").slice(0, 16),
    get text(): string {
      return new TextDecoder().decode(contents);
    },
  };
}

/**
 * A plug-in is not told whether it serves `build()` or a context, which may be watching. But only
 * a context still answers once its build has ended.
 */
function isContext(esbuild: PluginBuild): Promise<boolean> {
  return esbuild.resolve(ANCHOR_NAMESPACE, { kind: "import-statement" }).then(
    () => true,
    () => false,
  );
}

async function emitAssets(
  esbuild: PluginBuild,
  build: Build,
  result: BuildResult,
  root: string,
): Promise<void> {
  const { outputFiles, metafile } = result;
  const outputs = Object.entries(metafile?.outputs ?? {});
  const isScript = (path: string): boolean => /\.[cm]?js$/.test(path);
  const anchor = outputs.find(
    ([path, { inputs }]) => !isScript(path) && `${ANCHOR_NAMESPACE}:${ANCHOR}` in inputs,
  );

  const scripts = outputs.map(([path]) => resolve(root, path)).filter(isScript);
  const inMemory = outputFiles?.filter(({ path }) => isScript(path));
  const bundled =
    inMemory?.map(({ text }) => text) ??
    (await Promise.all(scripts.map((path) => readFile(path, "utf8"))));
  const isFinal = !(await isContext(esbuild));
  if (isFinal) build.refuseSilence(bundled);
  // A context may serve its scripts from memory, where they cannot be given places in packs.
  const pack = isFinal && build.project.pack;
  const { code, assets } = await build.finish(bundled, build.knownUnitFiles, pack);
  for (const [index, text] of code.entries()) {
    if (text === bundled[index]) continue;
    if (inMemory) inMemory[index].contents = Buffer.from(text);
    else await writeFile(scripts[index], text);
  }
  if (!anchor) return;
  const folder = resolve(root, dirname(anchor[0]), build.project.assetsDir);
  if (!outputFiles) await mkdir(folder, { recursive: true });
  for (const [name, bytes] of assets) {
    if (outputFiles) outputFiles.push(outputFile(join(folder, name), bytes));
    else await writeFile(join(folder, name), bytes);
  }
}

function hookInto(esbuild: PluginBuild, build: Build): void {
  const root = esbuild.initialOptions.absWorkingDir ?? process.cwd();
  esbuild.initialOptions.metafile = true;
  const namespaces = new NamespaceShaker((file) => !!build.titleOf(file));
  void namespaces.plugin.setup(esbuild);
  // It cannot be known yet whether esbuild is watching, so this always does.
  esbuild.onStart(async () => {
    await build.configure(root);
    await build.watch();
    build.isForNode = esbuild.initialOptions.platform === "node";
    build.isProduction = !!esbuild.initialOptions.minify;
    const others = otherPlugins(esbuild);
    await namespaces.survey(esbuild, others);
    build.knownUnitFiles = build.linksUnits()
      ? await surveyUnits(esbuild, build, [namespaces.plugin, ...others])
      : new Map();
    const errors = build.hasOutput ? [] : [...build.errors.values()].flat();
    return {
      errors: errors.map(({ code, message }) => ({ text: `${code}: ${printable(message)}` })),
    };
  });
  esbuild.onDispose(() => void build.close());
  esbuild.onResolve({ filter: /^bankroll-anchor$/ }, () => ({
    path: ANCHOR,
    namespace: ANCHOR_NAMESPACE,
  }));
  esbuild.onLoad({ filter: /./, namespace: ANCHOR_NAMESPACE }, () => ({
    contents: "The game finds its audio folder from this file's URL.\n",
    loader: "file",
    watchFiles: build.project.configFiles,
  }));
  esbuild.onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path }) => {
    if (!build.project.pack || !build.titleOf(path)) return undefined;
    return { contents: build.marked(await readFile(path, "utf8"), path), loader: "ts" };
  });
  esbuild.onEnd((result) => emitAssets(esbuild, build, result, root));
}

/** Compiles the banks before esbuild builds, and writes the media that the bundle names. */
export default function bankroll(options: PluginOptions = {}): {
  name: string;
  setup(build: unknown): void | Promise<void>;
} {
  const build = new Build(options);
  let isModule = false;
  const url = (): AssetsUrl => ({
    setUp: `import anchor from "${ANCHOR_NAMESPACE}";
const script = ${isModule ? "import.meta.url" : "globalThis.document?.currentScript?.src"};`,
    expression: `new URL("${build.project.assetsDir}/", new URL(anchor, script || location.href)).href`,
  });
  return createEsbuildPlugin<undefined, false>(() => ({
    ...kernelModules(build, url),
    esbuild: {
      onLoadFilter: /[\\/]dist[\\/](runtime-kernel|unit-(texts|names))[\\/].+\.js$/,
      setup(esbuild) {
        isModule = esbuild.initialOptions.format === "esm";
        hookInto(esbuild, build);
      },
    },
  }))();
}
