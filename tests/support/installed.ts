import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

/**
 * Makes a folder in which the built package is installed from its tarball. What it depends on, and
 * the `others`, are linked from this checkout, so nothing else can be imported.
 */
export function installPackage(folder: string, others: string[]) {
  const manifest = JSON.parse(execFileSync("npm", ["pkg", "get"], { encoding: "utf8" }));
  // Packing would run `prepare`, which rebuilds dist/ while other tests use it.
  const source = join(folder, "source");
  for (const path of manifest.files.filter(existsSync))
    cpSync(path, join(source, path), { recursive: true });
  writeFileSync(join(source, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  execFileSync("npm", ["pack", "--silent"], { cwd: source });
  const tarball = readdirSync(source).find((file) => file.endsWith(".tgz"))!;

  const home = join(folder, "node_modules/bankroll");
  mkdirSync(home, { recursive: true });
  execFileSync("tar", ["-xzf", join(source, tarball), "-C", home, "--strip-components=1"]);
  for (const name of new Set([...Object.keys(manifest.dependencies), ...others])) {
    const link = join(folder, "node_modules", name);
    mkdirSync(join(link, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), link, "junction");
  }
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
}
