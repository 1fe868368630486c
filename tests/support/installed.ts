import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

function pack(folder: string) {
  const manifest = JSON.parse(execFileSync("npm", ["pkg", "get"], { encoding: "utf8" }));
  // Packing would run `prepare`, which rebuilds dist/ while other tests use it.
  const source = join(folder, "source");
  for (const path of manifest.files.filter(existsSync))
    cpSync(path, join(source, path), { recursive: true });
  writeFileSync(join(source, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  execFileSync("npm", ["pack", "--silent"], { cwd: source });
  return {
    manifest,
    tarball: join(
      source,
      readdirSync(source).find((file) => file.endsWith(".tgz"))!,
    ),
  };
}

/** Installs the built package as a game would, with what it depends on from the registry. */
export function installWithNpm(game: string) {
  const { tarball } = pack(game);
  writeFileSync(join(game, "package.json"), "{}");
  execFileSync("npm", ["install", "--no-audit", "--no-fund", tarball], { cwd: game });
}

/** The sum of the files' lengths. */
export function installedMegabytes(game: string) {
  const folder = join(game, "node_modules");
  const all = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) =>
    lstatSync(join(folder, path)),
  );
  return all.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
}

/**
 * Makes a folder in which the built package is installed from its tarball. What it depends on, and
 * the `others`, are linked from this checkout, so nothing else can be imported.
 */
export function installPackage(folder: string, others: string[]) {
  const { manifest, tarball } = pack(folder);
  const home = join(folder, "node_modules/bankroll");
  mkdirSync(home, { recursive: true });
  execFileSync("tar", ["-xzf", tarball, "-C", home, "--strip-components=1"]);
  for (const name of new Set([...Object.keys(manifest.dependencies), ...others])) {
    const link = join(folder, "node_modules", name);
    mkdirSync(join(link, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), link, "junction");
  }
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
}
