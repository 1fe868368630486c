import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { packagePath } from "../bundlers/package-files.ts";
import { Store } from "./store.ts";
import { identifyTools } from "./tools.ts";

let tools: string | undefined;

/** The folder's own, or else that of the nearest package above it. */
function nodeModulesFor(start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    const isProject = folder === start || existsSync(join(folder, "package.json"));
    if (isProject && existsSync(join(folder, "node_modules"))) return join(folder, "node_modules");
    if (folder === dirname(folder)) return undefined;
  }
}

/** The cache of the project in a folder. There is none if it is off, or cannot be written. */
export function openStore(start: string = process.cwd()): Store | undefined {
  const nodeModules = process.env.BANKROLL_CACHE === "off" ? undefined : nodeModulesFor(start);
  if (!nodeModules) return undefined;
  const folder = join(nodeModules, ".cache", "bankroll");
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    const root = join(dirname(fileURLToPath(import.meta.url)), "../..");
    tools ??= identifyTools(root, packagePath("package.json"));
    return new Store(folder, tools);
  } catch {
    return undefined;
  }
}
