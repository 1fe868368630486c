import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Command } from "commander";
import { realPath } from "../config/project.ts";
import { inputError } from "../model/diagnostics.ts";
import { packagePath } from "../plugin/package-files.ts";
import { printable } from "./terminal.ts";

type Files = Map<string, string | Uint8Array>;

/** A folder in which Bankroll is installed already has these, and they are kept. */
const OPTIONAL = new Set(["package.json", ".gitignore"]);

function templateFiles(template: string): Files {
  const folder = packagePath("templates", template);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
  return new Map(
    paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]),
  );
}

/** The game depends on the very copy of Bankroll that made it. */
function manifest(folder: string, name: string): string {
  const { devDependencies } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const bankroll = `file:${relative(realPath(folder), packagePath()).replaceAll(sep, "/")}`;
  const content = {
    name,
    private: true,
    type: "module",
    scripts: { dev: "vite", build: "vite build", preview: "vite preview" },
    dependencies: { bankroll },
    devDependencies: { vite: `^${devDependencies.vite}` },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

function starterFiles(folder: string, json: boolean): Files {
  const files = templateFiles(json ? "library" : "starter");
  // npm leaves a .gitignore out of a package.
  files.set(".gitignore", "node_modules\ndist\n");
  return files.set("package.json", manifest(folder, json ? "footsteps" : "starship"));
}

function init(folder: string, { json = false }: { json?: boolean }): void {
  try {
    const files = starterFiles(folder, json);
    const present = [...files.keys()].filter((path) =>
      lstatSync(join(folder, path), { throwIfNoEntry: false }),
    );
    const clash = present.find((path) => !OPTIONAL.has(path));
    if (clash) {
      const cause = "exists already, so nothing was written. Name a new folder.";
      throw inputError("ERR_OUTPUT_NOT_OURS", join(folder, clash), cause);
    }
    for (const [path, content] of files) {
      if (present.includes(path)) continue;
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { flag: "wx" });
    }
    const steps = present.includes("package.json")
      ? "npm install --save-dev vite\n  npx vite"
      : "npm install\n  npm run dev";
    const kept = present.length ? `, and kept its ${present.join(" and ")}` : "";
    console.log(`Made a game in ${printable(folder)}${kept}. In that folder, run:\n\n  ${steps}`);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? inputError("ERR_OUTPUT_WRITE", folder, `cannot be written: ${message}`) : error;
  }
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("make a small Vite game around the demo title")
    .argument("[folder]", "where to make it", ".")
    .option("--json", "start from a JSON library and three WAV files, in place of banks")
    .action(init);
}
