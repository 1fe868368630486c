import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Option, type Command } from "commander";
import { blameOutput } from "../emit/disk.ts";
import { inputError } from "../model/diagnostics.ts";
import { packagePath } from "../bundlers/package-files.ts";
import { ownTarball } from "./own-tarball.ts";
import { printable } from "./terminal.ts";

type Files = Map<string, string | Uint8Array>;

/** A folder in which Bankroll is installed already has these, and they are kept. */
const OPTIONAL = new Set(["package.json", ".gitignore"]);
/** The game keeps the very copy of Bankroll that made it, so it installs wherever it is moved. */
const TARBALL = "bankroll.tgz";

function has(folder: string, path: string): boolean {
  return !!lstatSync(join(folder, path), { throwIfNoEntry: false });
}

function templateFiles(template: string): Files {
  const folder = packagePath("templates", template);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
  return new Map(
    paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]),
  );
}

function manifest(name: string): string {
  const { devDependencies } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const content = {
    name,
    private: true,
    type: "module",
    scripts: { dev: "vite", build: "vite build", preview: "vite preview" },
    dependencies: { bankroll: `file:${TARBALL}` },
    devDependencies: { vite: `^${devDependencies.vite}` },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

function starterFiles(json: boolean): Files {
  const files = templateFiles(json ? "library" : "starter");
  // npm leaves a .gitignore out of a package.
  files.set(".gitignore", "node_modules\ndist\n");
  return files.set("package.json", manifest(json ? "footsteps" : "starship"));
}

function nextSteps(hasManifest: boolean, hasBankroll: boolean): string[] {
  if (!hasManifest) return ["npm install", "npm run dev"];
  const bankroll = hasBankroll ? [] : [`npm install ./${TARBALL}`];
  return ["npm pkg set type=module", ...bankroll, "npm install --save-dev vite", "npx vite"];
}

/** Writes the files that are not there, and returns those that were. Any but an optional one stops it first. */
function writeNew(folder: string, files: Files): string[] {
  const present = [...files.keys()].filter((path) => has(folder, path));
  const clash = present.find((path) => !OPTIONAL.has(path));
  if (clash) {
    const cause = "exists already, so nothing was written.";
    throw inputError("ERR_OUTPUT_NOT_OURS", join(folder, clash), cause, "Name a new folder.");
  }
  for (const [path, content] of files) {
    if (present.includes(path)) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { flag: "wx" });
  }
  return present;
}

function initGame(folder: string, json: boolean): void {
  const files = starterFiles(json);
  const hasManifest = has(folder, "package.json");
  const hasBankroll = hasManifest && has(folder, "node_modules/bankroll");
  if (!hasBankroll) files.set(TARBALL, ownTarball());
  const present = writeNew(folder, files);
  const steps = nextSteps(hasManifest, hasBankroll).join("\n  ");
  const kept = present.length ? `, and kept its ${present.join(" and ")}` : "";
  console.log(`Made a game in ${printable(folder)}${kept}. In that folder, run:\n\n  ${steps}`);
}

function initUnity(folder: string): void {
  const files = templateFiles("unity");
  writeNew(folder, files);
  const step = "npx bankroll compile <banks> --out Assets/StreamingAssets/sound --format js";
  const written = [...files.keys()].join(" and ");
  console.log(`Wrote ${written} in ${printable(folder)}. In that folder, run:\n\n  ${step}`);
}

function init(
  folder: string,
  { json = false, unity = false }: { json?: boolean; unity?: boolean },
): void {
  try {
    if (unity) initUnity(folder);
    else initGame(folder, json);
  } catch (error) {
    blameOutput(folder, error);
  }
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("make a small Vite game around the demo title")
    .argument("[folder]", "where to make it", ".")
    .option("--json", "start from a JSON library and three WAV files, in place of banks")
    .addOption(
      new Option("--unity", "write a .jslib and a C# class into a Unity project").conflicts("json"),
    )
    .action(init);
}
