import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Every file and folder under a folder, with each file's bytes. */
export function contentsOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true }) as string[];
  const read = (path: string) => statSync(path).isFile() && readFileSync(path, "latin1");
  return Object.fromEntries(paths.map((path) => [path, read(join(folder, path))]));
}
