// Installs and builds whatever is missing or stale, so that a fresh clone needs no first step.
// It runs before any package is installed, which is why it is plain JavaScript.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILD_STAMP = "dist/.built";
const SOURCES = ["compiler", "runtime-kernel", "build"];

const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

// Standard output is left to the command that follows, which may be printing JSON.
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --ignore-scripts --include=dev --no-audit --no-fund");
}

const sources = SOURCES.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
);
if ([...sources, "package.json"].some((path) => modified(path) > modified(BUILD_STAMP))) {
  run("npm run --silent build");
  writeFileSync(BUILD_STAMP, "");
}
