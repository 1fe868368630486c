import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { installedMegabytes } from "../support/installed.ts";
import { scratchFolder } from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";
import { energyOf, readFloatWav } from "../support/wav-file.ts";

const root = scratchFolder();
const source = join(root, "source");
const GAMEOFF = resolve("../shared/corpus/gameoff-150/banks");

const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

// Packing rebuilds dist/, which other tests are using, so it is done in a copy.
beforeAll(() => {
  const files = run(".", "git", "ls-files", "-zco", "--exclude-standard")
    .split("\0")
    .filter(existsSync);
  for (const file of files) cpSync(file, join(source, file));
  run(source, "git", "init", "-q");
  run(source, "git", "add", "-A");
  run(
    source,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-qm",
    "Copy",
  );
  symlinkSync(resolve("node_modules"), join(source, "node_modules"));
});

const specifiers = {
  "npm pack"() {
    run(source, "npm", "pack");
    return join(
      source,
      readdirSync(source).find((file) => file.endsWith(".tgz"))!,
    );
  },
  "a git URL": () => `git+${pathToFileURL(source)}`,
};

test.each(Object.keys(specifiers))(
  "installed from %s, it compiles and renders",
  { timeout: 600_000 },
  (way) => {
    const game = join(root, way);
    mkdirSync(game);
    writeFileSync(join(game, "package.json"), '{ "type": "module" }');
    run(game, "npm", "install", "--no-audit", "--no-fund", specifiers[way]());
    console.log(`Installed from ${way}: ${installedMegabytes(game).toFixed(1)} MB`);
    expect(installedMegabytes(game)).toBeLessThan(58);

    run(game, "npx", "--no", "bankroll", "compile", GAMEOFF, "--out", "title");
    run(game, "npx", "--no", "bankroll", "render", GAMEOFF, "dig", "--out", "dig.wav");
    expect(energyOf(readFloatWav(join(game, "dig.wav")).channels)).toBeGreaterThan(1);

    const entries = ["bankroll", "bankroll/node", "bankroll/compiler", "./title/index.js"];
    writeFileSync(
      join(game, "game.ts"),
      entries.map((name, index) => `export * as m${index} from "${name}";`).join("\n"),
    );
    expect(typeErrors(game, ["game.ts"], "nodenext")).toEqual([]);
  },
);
