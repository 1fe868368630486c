// Turbopack takes no plug-in, so this does a plug-in's work from Next's config, with what that offers.
import { once } from "node:events";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import type { PluginOptions } from "../config/types.ts";
import { Build } from "./build.ts";
import { kernelModule } from "./kernel-modules.ts";
import { packagePath } from "./package-files.ts";

type Rewrites = object[] | { beforeFiles?: object[] };

/** The settings of Next's that this reads or adds to. */
export interface NextSettings {
  assetPrefix?: string;
  basePath?: string;
  turbopack?: { rules?: object };
  rewrites?: () => Rewrites | Promise<Rewrites>;
  compiler?: {
    runAfterProductionCompile?: (folders: { distDir: string; projectDir: string }) => Promise<void>;
  };
}

const DEVELOPING = "phase-development-server";
const BUILDING = "phase-production-build";

/** Turbopack's rules for the two modules of the kernel that a plug-in replaces. */
async function kernelRules(build: Build, mediaUrl: string): Promise<object> {
  const loader = "bankroll/next-loader";
  const rules = ["defaults.js", "development.js"].map(async (name) => {
    const path = `dist/runtime-kernel/host/${name}`;
    // Turbopack has named its chunks before they can be read, so nothing may be written into them.
    const code = await kernelModule(packagePath(path), {
      url: { expression: JSON.stringify(mediaUrl) },
      pack: false,
      linksUnits: false,
      isProduction: build.isProduction,
      parameterNames: build.parameterNames,
    });
    return [`**/${path}`, { loaders: [{ loader, options: { code } }] }];
  });
  return Object.fromEntries(await Promise.all(rules));
}

/** Puts the media that the browser's scripts name where Next serves files as immutable. */
async function publish(build: Build, distDir: string): Promise<void> {
  const folder = join(distDir, "static");
  const paths = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith(".js"));
  const scripts = await Promise.all(paths.map((path) => readFile(join(folder, path), "utf8")));
  build.refuseSilence(scripts);
  const { assets } = await build.finish(scripts, new Map(), false);
  const target = join(folder, build.project.assetsDir);
  await mkdir(target, { recursive: true });
  for (const [name, bytes] of assets) await writeFile(join(target, name), bytes);
}

/** Next's dev server serves no folder of ours, but can pass requests on. Returns where to. */
async function serveMedia({ project }: Build): Promise<string> {
  const server = createServer(async ({ url = "" }, response) => {
    const name = basename(url.split("?")[0]);
    const reads = project.titles.map(({ out }) => readFile(join(out, "media", name)));
    const bytes = await Promise.any(reads).catch(() => undefined);
    const type = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function developing(build: Build, config: NextSettings): Promise<NextSettings> {
  const path = "/@bankroll/";
  let origin: Promise<string> | undefined;
  return {
    turbopack: {
      ...config.turbopack,
      rules: {
        ...config.turbopack?.rules,
        ...(await kernelRules(build, `${config.basePath ?? ""}${path}`)),
      },
    },
    // Short-lived processes load the config too. Only the server asks for this, so only it watches.
    async rewrites(): Promise<Rewrites> {
      await build.watch();
      const own = {
        source: `${path}:file`,
        destination: `${await (origin ??= serveMedia(build))}/:file`,
      };
      const given = (await config.rewrites?.()) ?? [];
      const lists = Array.isArray(given) ? { afterFiles: given, beforeFiles: [] } : given;
      return { ...lists, beforeFiles: [own, ...(lists.beforeFiles ?? [])] };
    },
  };
}

async function building(build: Build, config: NextSettings): Promise<NextSettings> {
  const prefix = (config.assetPrefix || config.basePath || "").replace(/\/$/, "");
  const rules = await kernelRules(build, `${prefix}/_next/static/${build.project.assetsDir}/`);
  return {
    turbopack: { ...config.turbopack, rules: { ...config.turbopack?.rules, ...rules } },
    compiler: {
      ...config.compiler,
      async runAfterProductionCompile(folders): Promise<void> {
        await publish(build, folders.distDir);
        await config.compiler?.runAfterProductionCompile?.(folders);
      },
    },
  };
}

/** Wraps a Next.js config: compiles the banks, and publishes the media that the pages name. */
export default function bankroll<Config extends object>(
  config: Config = {} as Config,
  options: PluginOptions = {},
): (phase: string) => Promise<Config> {
  // Turbopack does not read `.js` in an import as `.ts`.
  const build = new Build({ importExtension: "none", ...options });
  return async (phase) => {
    if (phase !== DEVELOPING && phase !== BUILDING) return config;
    build.isProduction = phase === BUILDING;
    await build.configure(process.cwd());
    // In development the watcher reports broken banks, and waits for good ones.
    await build.prepare(false).catch((error) => {
      if (build.isProduction) throw error;
    });
    return { ...config, ...(await (build.isProduction ? building : developing)(build, config)) };
  };
}
