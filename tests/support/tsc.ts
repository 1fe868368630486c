import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** Type-checks files as a strict user would, and returns the errors. */
export function typeErrors(
  folder: string,
  files: string[],
  resolution: "bundler" | "nodenext" = "bundler",
) {
  const module = resolution === "bundler" ? "esnext" : "nodenext";
  const options = [
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    "--module",
    module,
    "--moduleResolution",
    resolution,
  ];
  const tsc = resolve("node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, ...options, ...files], {
    cwd: folder,
    encoding: "utf8",
  });
  return (stdout + stderr).split("\n").filter((line) => /error/i.test(line));
}
