import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The package's audio-thread code as files under `worklet/`, for pages that forbid Blob scripts. */
export async function workletFiles(): Promise<[path: string, text: string][]> {
  const manifest = createRequire(import.meta.url).resolve("bankroll/package.json");
  const folder = join(dirname(manifest), "dist/unit-files");
  const names = (await readdir(folder)).sort();
  return Promise.all(
    names.map(async (name) => [`worklet/${name}`, await readFile(join(folder, name), "utf8")]),
  );
}
