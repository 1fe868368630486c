import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

/** The name and version of each package that one needs, as installed, however deep. */
function addVersions(manifest: string, found: Map<string, string>): void {
  if (found.has(manifest)) return;
  const { name, version, dependencies = {} } = JSON.parse(readFileSync(manifest, "utf8"));
  found.set(manifest, `${name}@${version}`);
  const { resolve } = createRequire(manifest);
  for (const needed of Object.keys(dependencies)) {
    // Not every package exports its manifest.
    const places = resolve.paths(needed)?.map((folder) => join(folder, needed, "package.json"));
    const installed = places?.find((place) => existsSync(place));
    if (installed) addVersions(realpathSync.native(installed), found);
  }
}

/** Changes with Bankroll's own build or source, which is `root`, with any library, and with Node. */
export function identifyTools(root: string, manifest: string): string {
  const versions = new Map<string, string>();
  addVersions(manifest, versions);
  const hash = createHash("sha256").update(
    [process.version, process.arch, ...versions.values()].join(),
  );
  function addFolder(folder: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) addFolder(path);
      else if (!path.endsWith(".d.ts")) hash.update(path).update(readFileSync(`${root}/${path}`));
    }
  }
  for (const folder of basename(root) === "dist" ? ["."] : ["compiler", "runtime-kernel"])
    addFolder(folder);
  return hash.digest("hex");
}
