import { posix } from "node:path";
import type { HtmlTagDescriptor, IndexHtmlTransformContext, ResolvedConfig } from "vite";
import type { Build } from "./build.ts";

/** Whether the scripts that a page loads at once hold some text. */
function isInFirstChunks(text: string, { bundle = {}, chunk }: IndexHtmlTransformContext): boolean {
  const names = new Set(chunk ? [chunk.fileName] : []);
  for (const name of names) {
    const file = name === chunk!.fileName ? chunk : bundle[name];
    if (file?.type !== "chunk") continue;
    if (file.code.includes(text)) return true;
    for (const imported of file.imports) names.add(imported);
  }
  return false;
}

/**
 * Has a page fetch the engine's file beside its scripts, so that `createAudio` finds it in the
 * browser's cache. That takes a round trip off the first sound. `load` also waits for two more.
 */
export function preloadTags(
  { engineFile, loadsEarly, project }: Build,
  { base, build, experimental }: ResolvedConfig,
  page: IndexHtmlTransformContext,
): HtmlTagDescriptor[] {
  if (!engineFile || !build.modulePreload || experimental.renderBuiltUrl) return [];
  if (!isInFirstChunks(engineFile, page)) return [];
  const isRelative = base === "./" || base === "";
  return (loadsEarly ? ["", "-host", "-rest"] : [""]).map((part) => {
    const path = posix.join(project.assetsDir, `${engineFile}${part}.js`);
    const href = isRelative ? posix.relative(posix.dirname(page.path), `/${path}`) : base + path;
    const attrs = { rel: "modulepreload", crossorigin: true, href };
    return { tag: "link", attrs, injectTo: "head" };
  });
}
