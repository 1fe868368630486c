import { readFile } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import type { ModuleNode, ViteDevServer } from "vite";
import type { ProjectTitle } from "../config/project.ts";
import { diagnosticText, type Build } from "./build.ts";
import { REGENERATED } from "./hot-module.ts";
import type { Regeneration } from "./regenerate.ts";

/** Under the base, where the dev server answers for media and unit files. */
export const DEV_ASSETS = "@bankroll/";

/** The modules in use that changed, and the generated ones that import them, however far up. */
function staleModules(
  server: ViteDevServer,
  build: Build,
  { out }: ProjectTitle,
  { result, previous }: Regeneration,
): Set<ModuleNode> {
  const changed = [...result.files].filter(
    ([path, text]) => path.endsWith(".ts") && text !== previous?.files.get(path),
  );
  const stale = new Set(
    changed.flatMap(([path]) => [
      ...(server.moduleGraph.getModulesByFile(join(out, path).replaceAll(sep, "/")) ?? []),
    ]),
  );
  for (const { importers } of stale) {
    for (const importer of importers) if (build.titleOf(importer.file ?? "")) stale.add(importer);
  }
  return stale;
}

/** One update for all, once all are written: Vite's own watcher would see them one by one. */
function replaceModules(server: ViteDevServer, stale: Set<ModuleNode>): void {
  const timestamp = Date.now();
  for (const module of stale)
    server.moduleGraph.invalidateModule(module, new Set(), timestamp, true);
  // A page reloads if its first update finds an overlay. Only one whose game never ran should.
  server.ws.send({ type: "custom", event: REGENERATED });
  server.ws.send({
    type: "update",
    updates: [...stale].map(({ url }) => ({
      type: "js-update",
      path: url,
      acceptedPath: url,
      timestamp,
    })),
  });
}

function showErrors(server: ViteDevServer, build: Build): void {
  if (!build.errors.size || !server.ws.clients.size) return;
  const message = diagnosticText([...build.errors.values()].flat());
  server.ws.send({ type: "error", err: { message, stack: "", plugin: "bankroll" } });
}

export function serveTitles(server: ViteDevServer, build: Build): void {
  /** Replaced media stays, because a stream that is playing still asks for it. */
  const media = new Map<string, string | Uint8Array>();
  build.onOutcome = (title, regeneration) => {
    if (regeneration) {
      for (const [path, bytes] of regeneration.result.files) {
        if (path.startsWith("media/")) media.set(basename(path), bytes);
      }
      replaceModules(server, staleModules(server, build, title, regeneration));
    }
    showErrors(server, build);
  };
  server.ws.on("connection", () => showErrors(server, build));

  server.middlewares.use(async (request, response, next) => {
    const name = new RegExp(`/${DEV_ASSETS}([\\w.-]+)(\\?|$)`).exec(request.url ?? "")?.[1];
    if (!name) return next();
    const unitFile = [...build.knownUnitFiles.values()].find((file) => `${file.name}.js` === name);
    // While the banks are broken from the start, the last run's output is what there is.
    const folders = build.project.titles.map(({ out }) => join(out, "media"));
    const content =
      unitFile?.text ??
      media.get(name) ??
      (await Promise.any(folders.map((folder) => readFile(join(folder, name)))).catch(() => {}));
    const type = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "content-type": type }).end(content);
  });
}
