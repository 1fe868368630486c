import { execFile } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll } from "vitest";
import { saveFiles } from "./bank-writer/index.ts";
import { installPackage } from "./installed.ts";
import { STARSHIP } from "./package.ts";

/** Where `.ci/run` installs the engines and tools that the recipes are for. */
export const RECIPE_TOOLS = resolve(".ci/recipes/node_modules");

/** The code blocks under one heading of a page of the docs, as far as the next heading. */
export function blocksUnder(page: string, heading: string) {
  const sections = readFileSync(`docs/${page}.md`, "utf8").split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  if (!section) throw new Error(`docs/${page}.md has no heading "${heading}".`);
  return [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
}

/** Blocks that begin with a comment naming their file, by that name. */
export const filesIn = (blocks: string[]) =>
  Object.fromEntries(
    blocks.flatMap((code) => {
      const path = /^\/\/ (\S+\.\w+)\n/.exec(code)?.[1];
      return path ? [[path, code]] : [];
    }),
  );

/**
 * A game with the demo title's banks and the packed package, removed after the file's tests. It is
 * beside the tools, as Turbopack follows no link out of its root. Call it while tests are collected.
 */
export function recipeGame(files: Record<string, string>) {
  const games = resolve(".ci/recipes/out");
  mkdirSync(games, { recursive: true });
  const folder = mkdtempSync(join(games, "game-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  beforeAll(() => {
    installPackage(folder, []);
    cpSync(STARSHIP, join(folder, "banks"), { recursive: true });
    saveFiles(files as never, folder);
    const main = join(folder, "node_modules/bankroll/dist/compiler/cli/main.js");
    chmodSync(main, 0o755);
    mkdirSync(join(folder, "node_modules/.bin"));
    symlinkSync(main, join(folder, "node_modules/.bin/bankroll"));
  });
  // Next and Jest choose their own mode, and nothing may reach the network.
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    NEXT_TELEMETRY_DISABLED: "1",
    npm_config_offline: "true",
  };
  const shell = (script: string) =>
    promisify(execFile)("bash", ["-ec", script], { cwd: folder, env });
  return { folder, env, shell };
}
